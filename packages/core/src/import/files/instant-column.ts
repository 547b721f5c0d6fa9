import { MILLISECONDS } from '../../model/time.js';
import { shown } from '../../model/wording.js';
import { detached } from './cells.js';
import { parseClock, type Clock } from './clock.js';
import { Readings } from './convention.js';
import { parseDay, seemYearFirst, wallOfSerial, type DayReadings } from './dates.js';
import { quickInstant } from './iso.js';
import { plainForms } from './numbers.js';
import type { Row } from './sheet.js';
import type { Column, TableReader } from './table-reader.js';

const { min: MINUTE, d: DAY } = MILLISECONDS;
/** A bare number is a spreadsheet's date only from 1954 to 2119, so that a stray count is not taken for one. */
const SERIAL = /^[2-7]\d{4}([.,]\d+)?$/;
const AMBIGUOUS =
  'may have the day or the month first, and no other date tells which. Give --date-order dmy or --date-order mdy.';
const YEAR_IN_DOUBT = 'the years have two digits, and may come first. Give --date-order ymd, dmy or mdy.';

export class InstantColumn implements Column {
  private readonly readings: Readings;
  /** A million rows name only a few hundred days. */
  private readonly days = new Map<string, DayReadings | undefined>();

  constructor(
    private readonly reader: TableReader,
    private readonly column: number,
    private readonly clockColumn?: number,
  ) {
    this.readings = new Readings(reader.dateOrder);
  }

  push(row: Row): void {
    const cell = row.cells[this.column];
    if (typeof cell === 'object') return this.pushWall(row, cell.wall);
    const isAlone = typeof cell === 'string' && this.clockColumn === undefined;
    const quick = isAlone ? quickInstant(cell, this.reader.zone) : undefined;
    if (quick !== undefined) return this.readings.push(quick);
    const text = plainForms(this.reader.text(row, this.column));
    if (text === '') return this.readings.push(NaN);
    if (SERIAL.test(text)) {
      return this.pushWall(row, wallOfSerial(Number(text.replace(',', '.')), this.reader.table.from1904));
    }
    const own = parseClock(text);
    const day = this.dayOf(own?.date ?? text) ?? this.fail(row, whyNoDate(text));
    const clock = this.clockBeside(row) ?? own;
    if (Number.isNaN(clock?.time) || (Number.isNaN(day.dmy) && Number.isNaN(day.mdy))) {
      this.fail(row, `${shown(text)} is not a real date and time.`);
    }
    const order = this.reader.dateOrder;
    const meant = order.way === 'second' ? day.mdy : day.dmy;
    if (day.dmy === day.mdy || (order.way && !Number.isNaN(meant))) {
      return this.readings.push(this.instantOf(meant, clock));
    }
    const witness = { row: row.number, column: this.column, text };
    if (Number.isNaN(day.dmy) || Number.isNaN(day.mdy)) {
      const [way, first] = Number.isNaN(day.mdy)
        ? (['first', 'day'] as const)
        : (['second', 'month'] as const);
      this.reader.settle(order, way, witness, `has the ${first} first`, '--date-order');
      return this.push(row);
    }
    if (!day.dotted) order.doubt ??= witness;
    this.readings.pushEither(this.instantOf(day.dmy, clock), this.instantOf(day.mdy, clock));
  }

  values(): Float64Array {
    if (!this.reader.statedOrder && seemYearFirst(this.days.keys()))
      this.reader.refuse(undefined, this.column, YEAR_IN_DOUBT);
    this.reader.insist(this.reader.dateOrder, AMBIGUOUS);
    return this.readings.settled();
  }

  private pushWall(row: Row, wall: number): void {
    const day = Math.floor(wall / DAY);
    this.readings.push(this.instantOf(day, this.clockBeside(row) ?? { time: wall - day * DAY }));
  }

  private dayOf(text: string): DayReadings | undefined {
    let day = this.days.get(text);
    if (!day) this.days.set(detached(text), (day = parseDay(text, this.reader.statedOrder === 'ymd')));
    return day;
  }

  private instantOf(day: number, { time, offset }: Omit<Clock, 'date'> = { time: 0 }): number {
    if (offset !== undefined) return day * DAY + time - offset;
    return Math.round(this.reader.zone.instantOf(day, time / MINUTE));
  }

  /** A column of its own may also hold 063000, or a share of the day. */
  private clockBeside(row: Row): Omit<Clock, 'date'> | undefined {
    if (this.clockColumn === undefined) return undefined;
    const text = plainForms(this.reader.text(row, this.clockColumn));
    if (text === '') return undefined;
    if (/^0([.,]\d+)?$/.test(text)) return { time: Math.round(Number(text.replace(',', '.')) * DAY) };
    const clock = parseClock(text.replace(/^(\d\d?)(\d\d)(\d\d)$/, '$1:$2:$3'));
    if (clock && !Number.isNaN(clock.time)) return clock;
    this.reader.refuse(row.number, this.clockColumn, `expected a time of day, but found ${shown(text)}.`);
  }

  private fail(row: Row, message: string): never {
    this.reader.refuse(row.number, this.column, message);
  }
}

function whyNoDate(text: string): string {
  if (/^\d\d:\d\d[.,]\d$/.test(text)) {
    return (
      `${shown(text)} is only minutes and seconds. A spreadsheet cut off the date and hour when it saved the file, ` +
      'and they cannot be recovered. Use the original export, or format the column as yyyy-mm-dd hh:mm:ss before saving.'
    );
  }
  if (parseClock(text)?.date === '') return `${shown(text)} is a time with no date. Export the dates too.`;
  return `expected a date such as 2027-03-04 10:30, but found ${shown(text)}.`;
}
