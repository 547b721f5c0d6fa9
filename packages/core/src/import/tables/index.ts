/** Models, states and results as related tables. Each function loads its code when it is first used. */
import type { ModelInput } from '../../model/schema.js';
import type { StateInput } from '../../twin/state.js';
import type { Grid } from './grid.js';
import type { TableOptions } from './options.js';
import type { ShopTables } from './read/read.js';
import type { SaveOptions, WorkbookOptions } from './write/write.js';

export type { Grid, SaveOptions, ShopTables, TableOptions, WorkbookOptions };

/** Reads a workbook, a set of CSV files or a SQLite database. Throws an `InputError` with the sheet, row and column. */
export async function readTables(
  files: File | readonly File[],
  options: TableOptions = {},
): Promise<ShopTables> {
  return (await import('./read/read.js')).read([files].flat(), options);
}

/** The tables that `readTables` reads back as this model and state. */
export async function modelTables(model: ModelInput, state?: StateInput): Promise<Grid[]> {
  return (await import('./write/model-tables.js')).modelTables(model, state);
}

export async function writeWorkbook(tables: readonly Grid[], options: WorkbookOptions = {}): Promise<File> {
  return (await import('./write/write.js')).workbookFile(tables, options);
}

/** A file for each table. */
export async function writeCsv(tables: readonly Grid[]): Promise<File[]> {
  return tables.map((await import('./write/csv.js')).csvFile);
}

export async function writeSqlite(tables: readonly Grid[], options: SaveOptions = {}): Promise<File> {
  return (await import('./write/write.js')).databaseFile(tables, options);
}
