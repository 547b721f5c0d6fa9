import { LIMITS } from '../../model/limits.js';
import { count, shown } from '../../model/wording.js';
import { detached } from '../files/cells.js';
import { Growing } from '../files/growing.js';
import { plainForms } from '../files/numbers.js';
import type { Row } from '../files/sheet.js';
import type { TableReader } from '../files/table-reader.js';
import { meansNothing } from './candidates.js';
import { LOG_LIMITS } from './limits.js';
import type { Notes } from './notes.js';

const RESPELLED =
  'Names that differ from an earlier one only in letter case, spacing or a closing full stop were taken as the same';

/** A column of names, each kept once. */
export class NameColumn {
  /** Each row's position among the names, or -1. */
  readonly ids = new Growing(Int32Array);
  private readonly names: string[] = [];
  private readonly byText = new Map<string, number>([['', -1]]);
  /** In capitals, for the names that are not so already. */
  private readonly byKey = new Map<string, number>();
  private readonly respellings = new Map<string, { id: number; rows: number }>();

  constructor(
    private readonly reader: TableReader,
    private readonly notes: Notes,
    private readonly column: number | undefined,
  ) {}

  push(row: Row): number {
    const text = this.column === undefined ? '' : this.reader.text(row, this.column);
    const id = this.byText.get(text) ?? this.idOfOther(text, row.number);
    this.ids.push(id);
    return id;
  }

  /** Each in the spelling that most rows use. */
  finalNames(): string[] {
    const { names, respellings } = this;
    if (respellings.size === 0) return names;
    const most = new Int32Array(names.length);
    for (const id of this.ids.values()) if (id >= 0) most[id]!++;
    for (const { id, rows } of respellings.values()) most[id]! -= rows;
    for (const [text, { id, rows }] of respellings)
      if (rows > most[id]!) [names[id], most[id]] = [tidied(text), rows];
    return names;
  }

  private idOfOther(spelled: string, row: number): number {
    if (meansNothing(spelled)) return -1;
    const text = detached(spelled);
    // A script that meets an empty cell writes the column's whole numbers as 12.0.
    const key = tidied(plainForms(text))
      .toUpperCase()
      .replace(/(?<=\p{L})\.$/u, '')
      .replace(/^(\d+)[.,]0$/, '$1');
    const known = this.byText.get(key) ?? this.byKey.get(key);
    if (known !== undefined) {
      this.respellings.set(text, { id: known, rows: (this.respellings.get(text)?.rows ?? 0) + 1 });
      this.notes.tally(RESPELLED, row);
      return known;
    }
    const fault = this.faultOf(text);
    if (fault) this.reader.refuse(row, this.column, fault);
    const id = this.names.push(tidied(text)) - 1;
    this.byText.set(text, id);
    if (key !== text) this.byKey.set(key, id);
    return id;
  }

  private faultOf(text: string): string | undefined {
    if (this.names.length === LOG_LIMITS.names)
      return `the column has more names than the limit of ${count(LOG_LIMITS.names)}.`;
    if (text.length > LIMITS.idLength) return `the name is past the limit of ${LIMITS.idLength} characters.`;
    if (!/^\d([.,]\d{1,5})?E\+\d\d$/.test(text)) return undefined;
    return `${shown(text)} is a long number that a spreadsheet has rounded, so different names now look alike. Use the original export.`;
  }
}

function tidied(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, ' ');
}
