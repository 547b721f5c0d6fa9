import { refuse } from '../../model/input-error.js';
import { MILLISECONDS } from '../../model/time.js';
import type { Archive } from './archive.js';
import { isBlank, placeIn } from './cells.js';
import { LAST_SERIAL, wallOfSerial } from './dates.js';
import type { Cell, Row } from './sheet.js';
import type { Attributes } from './xml.js';

export type Style = 'number' | 'date' | 'elapsed';

export interface Book {
  archive: Archive;
  strings: string[];
  styles: Style[];
  from1904: boolean;
}

/** Gathers a value, or the runs of a formatted text, less the phonetic guides that Japanese Excel adds. */
export class CellText {
  private text?: string;
  private inside = false;
  private phonetic = false;

  open(tag: string): void {
    if (tag === 'rPh') this.phonetic = true;
    this.inside = tag === 'v' || (tag === 't' && !this.phonetic);
  }

  add(text: string): void {
    if (this.inside) this.text = (this.text ?? '') + text;
  }

  close(tag: string): void {
    if (tag === 'rPh') this.phonetic = false;
    this.inside = false;
  }

  take(): string | undefined {
    const { text } = this;
    this.text = undefined;
    if (!text?.includes('_x')) return text;
    return text.replace(/_x([\dA-Fa-f]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
  }
}

export async function* worksheetRows(book: Book, name: string, path: string): AsyncGenerator<Row[]> {
  const content = new CellText();
  const rows: Row[] = [];
  let row: Row = { number: 0, cells: [] };
  let cell: Attributes = {};
  let column = -1;
  let hasFormula = false;

  function closeCell(): void {
    const text = content.take();
    if (text === undefined && hasFormula && cell.t !== 'str') {
      const place = placeIn({ name, headers: [] }, row.number, column);
      refuse(
        book.archive.subject,
        place,
        'the formula has no saved value. Open the workbook and save it again.',
      );
    }
    if (text === undefined) return;
    while (row.cells.length < column) row.cells.push('');
    row.cells[column] = valueOf(book, cell, text);
  }

  const steps = book.archive.walk(path, {
    open(tag, attributes) {
      content.open(tag);
      if (tag === 'c') {
        cell = attributes;
        column = cell.r ? columnOf(cell.r) : column + 1;
        hasFormula = false;
      } else if (tag === 'f') hasFormula = true;
      else if (tag === 'row') {
        row = { number: Number(attributes.r ?? row.number + 1), cells: [] };
        column = -1;
      }
    },
    text: (text) => content.add(text),
    close(tag) {
      content.close(tag);
      if (tag === 'c') closeCell();
      else if (tag === 'row' && !row.cells.every(isBlank)) rows.push(row);
    },
  });
  while (!(await steps.next()).done) yield rows.splice(0);
}

/** 0 for A7. No column has more than three letters. */
function columnOf(reference: string): number {
  let column = 0;
  for (let i = 0; i < 3 && reference.charCodeAt(i) > 64; i++)
    column = column * 26 + (reference.charCodeAt(i) & 31);
  return column - 1;
}

function valueOf(book: Book, { t: type = 'n', s: styleId }: Attributes, text: string): Cell {
  if (type === 's') return book.strings[Number(text)] ?? book.archive.damaged('a text is missing');
  if (type === 'b') return text === '1' || text === 'true';
  if (type === 'd') {
    const wall = Date.parse(text.replace(/(T[\d:.]+)$/, '$1Z'));
    return Number.isNaN(wall) ? text : { wall };
  }
  const value = Number(text);
  if (type !== 'n' || Number.isNaN(value)) return text;
  const style = book.styles[Number(styleId ?? 0)] ?? 'number';
  if (style === 'number' || value < 0 || value > LAST_SERIAL) return value;
  return style === 'elapsed' || value <= 1 ? clockText(value) : { wall: wallOfSerial(value, book.from1904) };
}

/** Such as `06:00` or `30:15:20`. */
function clockText(days: number): string {
  const time = Math.round(days * MILLISECONDS.d);
  const hours = String(Math.floor(time / MILLISECONDS.h)).padStart(2, '0');
  return (
    hours +
    new Date(time)
      .toISOString()
      .slice(13)
      .replace(/(:00)?\.000Z$|Z$/, '')
  );
}
