import { LIMITS } from '../../model/limits.js';
import { count, shown } from '../../model/wording.js';
import { Growing } from '../files/growing.js';
import { plainForms } from '../files/numbers.js';
import type { Row } from '../files/sheet.js';
import type { TableReader } from '../files/table-reader.js';
import { meansNothing } from './candidates.js';
import { LOG_LIMITS } from './limits.js';
import type { Notes } from './notes.js';

const RESPELLED =
  'Names that differ from an earlier one only in letter case or spacing were taken as the same';

/** A column of names, each kept once. */
export class NameColumn {
  readonly names: string[] = [];
  /** Each row's position in `names`, or -1. */
  readonly ids = new Growing(Int32Array);
  private readonly byText = new Map<string, number>([['', -1]]);

  constructor(
    private readonly reader: TableReader,
    private readonly notes: Notes,
    private readonly column: number | undefined,
  ) {}

  push(row: Row): number {
    const text = this.column === undefined ? '' : this.reader.text(row, this.column);
    const id = this.byText.get(text) ?? this.learn(detached(text), row.number);
    this.ids.push(id);
    if (id >= 0 && this.names[id] !== text) this.notes.tally(RESPELLED, row.number);
    return id;
  }

  private learn(text: string, row: number): number {
    const key = plainForms(text).toUpperCase().replace(/\s+/g, ' ');
    let id = meansNothing(text) ? -1 : this.byText.get(key);
    if (id === undefined) {
      const fault = this.faultOf(text);
      if (fault) this.reader.refuse(row, this.column, fault);
      id = this.names.push(text) - 1;
      this.byText.set(key, id);
    }
    this.byText.set(text, id);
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

/** A copy, since a piece cut from a text keeps the whole of that text in memory. */
function detached(text: string): string {
  return ` ${text}`.slice(1);
}
