/** Cells as text, and their places as errors give them. */
import { shown } from '../../model/wording.js';
import type { Cell, Table } from './sheet.js';

/** Trimmed. A workbook's date is spelled `2027-03-04 10:30:00`, with no time at midnight. */
export function textOf(cell: Cell | undefined): string {
  if (typeof cell === 'string') return cell.trim();
  if (typeof cell !== 'object') return String(cell ?? '');
  return new Date(cell.wall)
    .toISOString()
    .replace(/(T00:00:00)?\.000Z$|Z$/, '')
    .replace('T', ' ');
}

export function isBlank(cell: Cell | undefined): boolean {
  return cell === undefined || (typeof cell === 'string' && cell.trim() === '');
}

/** What a spreadsheet shows, and saves in a CSV file, where a formula failed. */
export function isErrorValue(text: string): boolean {
  return text[0] === '#' && /^#(N\/A|NV|NAME\?|(DIV\/0|[A-Z]+)!|#+)$/.test(text);
}

/** A name with its case, spaces, punctuation and full-width forms taken out. */
export function headerKey(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** A spreadsheet's name for a column: A for 0. */
export function columnLetters(column: number): string {
  return (
    (column < 26 ? '' : columnLetters(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26))
  );
}

/** Such as `sheet "Orders", row 7, column C ("Due")`. A text file has no sheet to name. */
export function placeIn(
  table: Pick<Table, 'name' | 'delimiter' | 'xml' | 'headers'>,
  row?: number,
  column?: number,
): string {
  const parts = table.delimiter === undefined && !table.xml ? [`sheet ${shown(table.name)}`] : [];
  if (row !== undefined) parts.push(`${table.xml ? 'line' : 'row'} ${row}`);
  if (column !== undefined) {
    const header = table.headers[column];
    const named = header ? ` (${shown(header)})` : '';
    parts.push(table.xml ? `attribute ${shown(header)}` : `column ${columnLetters(column)}${named}`);
  }
  return parts.join(', ');
}

/** A copy, since a piece cut from a text keeps the whole of that text in memory. */
export function detached(text: string): string {
  return ` ${text}`.slice(1);
}
