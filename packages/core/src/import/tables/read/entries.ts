/** Turns the rows of a sheet into entries. */
import { isBlank } from '../../files/cells.js';
import type { ReadOptions, Row } from '../../files/sheet.js';
import { levelsOf } from '../layout/table.js';
import type { DurationContext } from './duration-cell.js';
import { fieldsOf } from './fields.js';
import { SheetReader, type Entry, type Field, type Found } from './sheet-reader.js';
import { readColumn } from './values.js';

export interface Context extends DurationContext {
  options: ReadOptions;
  notes: string[];
}

export function entriesOf(found: Found | undefined, context: Context): Entry[] {
  if (!found || !hasRows(found)) return [];
  const fields = fieldsOf(found, context.notes);
  const isRead = ({ cells }: Row): boolean => fields.some(({ index }) => !isBlank(cells[index]));
  const unread = found.rows.filter((row) => !isRead(row)).map(({ number }) => number);
  if (unread.length > 0)
    context.notes.push(
      `Found nothing to read in ${found.label}, ${unread.length > 1 ? 'rows' : 'row'} ${unread.join(', ')}.`,
    );
  const entries = readRows(found, fields, found.rows.filter(isRead), context);
  // Merged cells leave what a row belongs to blank in all but the first.
  for (const { by } of levelsOf(found.table).slice(0, -1))
    entries.forEach(({ values }, e) => (values[by!] ??= entries[e - 1]?.values[by!]));
  return entries;
}

/** A lone row that is no header is still a row. */
function hasRows({ rows, sheet }: Found): boolean {
  return rows.length > 0 || (!sheet.recognised && sheet.headers.length > 0);
}

export function readRows(found: Found, fields: Field[], rows: Row[], context: Context): Entry[] {
  const reader = new SheetReader(found, context.options);
  const columns = fields.map((field) => readColumn(reader, field, rows, context)).map((pending) => pending());
  return rows.map(({ number }, r) => {
    const entry: Entry = { found, fields, row: number, values: {} };
    fields.forEach(({ column }, f) => (entry.values[column.name] = columns[f][r]));
    return entry;
  });
}
