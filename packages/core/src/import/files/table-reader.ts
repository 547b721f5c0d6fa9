import { refuse } from '../../model/input-error.js';
import { shown } from '../../model/wording.js';
import { Zone } from '../../model/zone.js';
import { isErrorValue, placeIn, textOf } from './cells.js';
import { Convention, type Witness } from './convention.js';
import { InstantColumn } from './instant-column.js';
import { NumberColumn } from './number-column.js';
import type { ReadOptions, Row, Table } from './sheet.js';

/** Takes a column's cells a row at a time. An empty cell gives NaN. */
export interface Column {
  push(row: Row): void;
  /** Ask only when every column of the table has all its rows, as any cell may settle how others are read. */
  values(): Float64Array;
}

/** Reads the cells of one table, which share a decimal mark and an order of day and month. Columns count from 0. */
export class TableReader {
  /** The point is the first way. */
  readonly decimal: Convention;
  /** The day before the month is the first way. */
  readonly dateOrder: Convention;
  /** As it was given. */
  readonly statedOrder: ReadOptions['dateOrder'];
  readonly zone: Zone;

  /** `subject` is what errors call the input, such as "file orders.csv". */
  constructor(
    readonly subject: string,
    readonly table: Table,
    { decimal, dateOrder, zone = 'UTC' }: ReadOptions = {},
  ) {
    this.decimal = new Convention(decimal && (decimal === '.' ? 'first' : 'second'));
    this.dateOrder = new Convention(
      dateOrder && ({ dmy: 'first', mdy: 'second', ymd: undefined } as const)[dateOrder],
    );
    this.statedOrder = dateOrder;
    this.zone = new Zone(zone);
  }

  /** Trimmed, and `''` for an empty cell. A failed formula is an error. */
  text(row: Row, column: number): string {
    const text = textOf(row.cells[column]);
    if (isErrorValue(text))
      this.refuse(row.number, column, `the cell holds the error ${text}. Mend or clear it.`);
    return text;
  }

  numbers(column: number, rows: Iterable<Row> = []): Column {
    return filled(new NumberColumn(this, column), rows);
  }

  /** In milliseconds since 1970. `clockColumn` holds the time of day, where that is apart from the date. */
  instants(column: number, rows: Iterable<Row> = [], clockColumn?: number): Column {
    return filled(new InstantColumn(this, column, clockColumn), rows);
  }

  refuse(row: number | undefined, column: number | undefined, message: string): never {
    refuse(this.subject, placeIn(this.table, row, column), message);
  }

  /** Records a cell that can be read only one way, and refuses it if the table goes the other. */
  settle(convention: Convention, way: 'first' | 'second', cell: Witness, habit: string, flag: string): void {
    const { proof } = convention;
    if (convention.way !== undefined) {
      const other = proof
        ? `${shown(proof.text)} in row ${proof.row} does not. Spell them alike.`
        : `${flag} says otherwise.`;
      this.refuse(cell.row, cell.column, `${shown(cell.text)} ${habit}, but ${other}`);
    }
    convention.way = way;
    convention.proof = cell;
  }

  /** Refuses the first cell in doubt, if nothing has settled it. */
  insist({ way, doubt }: Convention, message: string): void {
    if (doubt && !way) this.refuse(doubt.row, doubt.column, `${shown(doubt.text)} ${message}`);
  }
}

function filled(column: Column, rows: Iterable<Row>): Column {
  for (const row of rows) column.push(row);
  return column;
}
