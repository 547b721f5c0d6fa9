import { shown } from '../../model/wording.js';
import { Readings } from './convention.js';
import { parseNumber } from './numbers.js';
import type { Row } from './sheet.js';
import type { Column, TableReader } from './table-reader.js';

const AMBIGUOUS =
  'may have a decimal mark or a thousands separator, and no other number tells which. ' +
  'Name the decimal mark with --decimal , or --decimal .';

export class NumberColumn implements Column {
  private readonly readings: Readings;

  constructor(
    private readonly reader: TableReader,
    private readonly column: number,
  ) {
    this.readings = new Readings(reader.decimal);
  }

  push(row: Row): void {
    const { reader, column, readings } = this;
    const cell = row.cells[column];
    if (typeof cell === 'number') return readings.push(cell);
    const text = reader.text(row, column);
    if (text === '') return readings.push(NaN);
    const { point, comma } = parseNumber(text);
    if (point === comma) return readings.push(point);
    const { decimal } = reader;
    const meant = decimal.way === 'second' ? comma : point;
    if (decimal.way && !Number.isNaN(meant)) return readings.push(meant);

    const witness = { row: row.number, column, text };
    if (Number.isNaN(point) && Number.isNaN(comma)) {
      reader.refuse(row.number, column, `expected a number, but found ${shown(text)}.`);
    } else if (Number.isNaN(comma)) {
      reader.settle(decimal, 'first', witness, 'is written for a decimal point', '--decimal');
      readings.push(point);
    } else if (Number.isNaN(point)) {
      reader.settle(decimal, 'second', witness, 'is written for a decimal comma', '--decimal');
      readings.push(comma);
    } else {
      // 1.234 is in doubt only among semicolons, which is how countries of the decimal comma save a table.
      if (text.includes(',') || reader.table.delimiter === ';') decimal.doubt ??= witness;
      readings.pushEither(point, comma);
    }
  }

  values(): Float64Array {
    this.reader.insist(this.reader.decimal, AMBIGUOUS);
    return this.readings.settled();
  }
}
