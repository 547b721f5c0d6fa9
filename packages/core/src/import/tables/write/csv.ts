import Papa from 'papaparse';
import { snakeCase, type Grid } from '../grid.js';
import { guard } from '../text.js';

/** Without it, Excel does not read the file as UTF-8. */
const BYTE_ORDER_MARK = '\ufeff';

export function csvFile({ name, columns, rows }: Grid): File {
  const guarded = rows.map((row) =>
    row.map((cell, c) => (typeof cell === 'string' && columns[c].type === 'text' ? guard(cell) : cell)),
  );
  // Quotes keep a spreadsheet from taking another mark for the delimiter.
  const quotes = (cell: unknown): boolean => typeof cell === 'string' && /[;\t|]/.test(cell);
  const text = Papa.unparse([columns.map((column) => column.name), ...guarded], { quotes });
  return new File([BYTE_ORDER_MARK, text, '\r\n'], `${snakeCase(name)}.csv`, { type: 'text/csv' });
}
