import { refuse } from '../../../model/input-error.js';
import type { TimeUnit } from '../../../model/time.js';
import { shown } from '../../../model/wording.js';
import { placeIn } from '../../files/cells.js';
import type { ReadOptions, Row, Table as HeadedSheet } from '../../files/sheet.js';
import { TableReader } from '../../files/table-reader.js';
import type { Column, Table, Tree } from '../layout/table.js';
import type { DistanceUnit } from './distance-units.js';

export const SUBJECT = 'tables';

/** A sheet that was recognised, with all its rows. */
export interface Found {
  table: Table;
  sheet: HeadedSheet;
  /** What errors call it, such as `sheet "Orders"` or `file "orders.csv"`. */
  label: string;
  rows: Row[];
}

/** A column of a sheet, and what its header says that it holds. */
export interface Field {
  column: Column;
  index: number;
  unit?: TimeUnit | '%';
  distanceUnit?: DistanceUnit;
}

/** A row, read. Its values are by column name, and blank ones are missing. */
export interface Entry {
  found: Found;
  fields: Field[];
  row: number;
  values: Tree;
}

/** What tells the row from others of its entry, in a table that has several. */
export function acrossOf({ found: { table }, values }: Entry): unknown {
  return table.across && values[table.across];
}

export function placeOf(
  { label, sheet }: Pick<Found, 'label' | 'sheet'>,
  row?: number,
  column?: number,
): string {
  // A delimiter keeps `placeIn` from naming the sheet, which the label does better. A database's header is in no row.
  return [label, placeIn({ ...sheet, delimiter: '' }, row || undefined, column)].filter(Boolean).join(', ');
}

/** The cell of that column; or the row, if the sheet has no such column. */
export function placeOfEntry({ found, fields, row }: Entry, name?: string): string {
  const index = fields.find(({ column }) => column.name === name)?.index;
  const place = placeOf(found, row, index);
  return name !== undefined && index === undefined ? `${place}, missing column ${shown(name)}` : place;
}

export function refuseEntry(entry: Entry, column: string | undefined, message: string): never {
  refuse(SUBJECT, placeOfEntry(entry, column), message);
}

export class SheetReader extends TableReader {
  constructor(
    private readonly found: Found,
    options: ReadOptions,
  ) {
    super(SUBJECT, found.sheet, options);
  }

  override refuse(row: number | undefined, column: number | undefined, message: string): never {
    refuse(SUBJECT, placeOf(this.found, row, column), message);
  }
}
