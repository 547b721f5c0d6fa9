import { isBlank } from '../../files/cells.js';
import type { Cell, Row, Sheet } from '../../files/sheet.js';
import { identifier, tablesIn, withDatabase, type Database, type SqlValue } from './engine.js';

/** The column names are row 0, so that a record's number is its place in the table. Unwanted tables are left empty. */
export function databaseSheets(file: File, isWanted: (name: string) => boolean): Promise<Sheet[]> {
  return withDatabase(file, (database) =>
    tablesIn(database).map(({ name }) => ({
      name,
      rows: inOneBatch(isWanted(name) ? rowsOf(database, name) : []),
    })),
  );
}

function rowsOf(database: Database, table: string): Row[] {
  const statement = database.prepare(`SELECT * FROM ${identifier(table)}`);
  const rows: Row[] = [{ number: 0, cells: statement.getColumnNames() }];
  while (statement.step())
    rows.push({ number: rows.length, cells: statement.get(null, { useBigInt: true }).map(cellOf) });
  return rows.filter(({ cells }) => !cells.every(isBlank));
}

function cellOf(value: SqlValue): Cell {
  // An order's number may have more digits than a double.
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (value instanceof Uint8Array) return new TextDecoder().decode(value);
  return value ?? '';
}

async function* inOneBatch(rows: Row[]): AsyncIterable<Row[]> {
  yield rows;
}
