/** A log's columns of times, which hold dates or plain numbers. */
import { END_OF_TIME, MILLISECONDS, type TimeUnit } from '../../model/time.js';
import { textOf } from '../files/cells.js';
import { wallOfSerial } from '../files/dates.js';
import { parseNumber } from '../files/numbers.js';
import type { Row } from '../files/sheet.js';
import type { Column, TableReader } from '../files/table-reader.js';
import { meansNothing, mostly } from './candidates.js';
import { TIME_ROLES, type Choice, type Choices, type TimeRole } from './choose-columns.js';
import { DurationColumn } from './duration-column.js';
import type { Notes } from './notes.js';

export type Times = Partial<Record<TimeRole, Float64Array>> & { timeUnit?: TimeUnit };

const COMPACT_DATE = /^(19|20)\d\d(0[1-9]|1[0-2])[0-3]\d(\d{4}|\d{6})?$/;
/** From 1990 to 2065: a simulation's clock seldom stays within either. */
const LIKELY = { serials: [32_874, 60_268], seconds: [6.3e8, 3e9] } as const;
const UNIX_UNITS = { seconds: 1, milliseconds: 1e3, microseconds: 1e6, nanoseconds: 1e9 };
const OVERRULE = 'Give --time-unit if they are not.';

interface TimeColumn {
  role: TimeRole;
  choice: Choice;
  numeric: boolean;
  cells: Column;
}

export class TimeColumns {
  private readonly columns: TimeColumn[];
  private readonly durations?: DurationColumn;

  constructor(
    private readonly reader: TableReader,
    private readonly notes: Notes,
    choices: Choices,
    private readonly timeUnit?: TimeUnit,
  ) {
    this.durations = choices.duration && new DurationColumn(reader, choices.duration);
    const ofWork = [choices.start, choices.end, choices.timestamp];
    const filled = ofWork.filter((choice) => choice?.sample.length);
    const numbered = filled.length > 0 && filled.every((choice) => this.holdsNumbers(choice!));
    this.columns = TIME_ROLES.flatMap((role) => {
      const choice = choices[role];
      if (!choice) return [];
      const numeric =
        numbered && (ofWork.includes(choice) || choice.sample.length === 0 || this.holdsNumbers(choice));
      const cells = numeric
        ? reader.numbers(choice.column)
        : reader.instants(choice.column, [], choice.clock?.column);
      return [{ role, choice, numeric, cells }];
    });
  }

  push(row: Row): void {
    this.durations?.push(row);
    for (const { choice, cells } of this.columns) {
      const cell = row.cells[choice.column];
      // Spelling out a workbook's date is slow, and those that stand for never are far from today.
      const isUsual = typeof cell === 'object' && cell.wall > 0 && cell.wall < END_OF_TIME;
      const isVoid = !isUsual && meansNothing(textOf(cell));
      if (isVoid) this.notes.tally('Times such as NULL or 9999-12-31 were taken as empty', row.number);
      // The day that a start and an end share says nothing of an end that has no time.
      const lacksClock =
        choice.clock && choice.role !== choice.clock.role && isEmpty(row, choice.clock.column);
      cells.push(isVoid || lacksClock ? { number: row.number, cells: [] } : row);
    }
  }

  /** `rows` has the number of each row that was pushed. */
  finish(rows: Int32Array): Times {
    const times = this.instants(rows);
    if (!this.durations) return times;
    this.notes.say('Each end was taken as the start and the duration, with no pause between.');
    return { ...times, end: this.durations.endsAfter(times.start!, rows, this.timeUnit ?? times.timeUnit) };
  }

  private instants(rows: Int32Array): Times {
    const times: Times = {};
    for (const { role, cells } of this.columns) times[role] = cells.values();
    const numeric = this.columns.filter((column) => column.numeric);
    if (numeric.length === 0) return times;
    const [toInstant, timeUnit] = this.scaleOf([times.start, times.end, times.timestamp]);
    for (const { role, choice } of numeric) {
      times[role]!.forEach((value, i, values) => {
        values[i] = Number.isNaN(value) ? NaN : toInstant(value);
        if (Math.abs(values[i]) > END_OF_TIME)
          this.reader.refuse(rows[i], choice.column, `${value} is too large for a time.`);
      });
    }
    for (const { role, choice } of timeUnit ? this.columns.filter((column) => !column.numeric) : []) {
      this.notes.say(
        `The column "${choice.header}" was left out, as it has dates and the work has plain numbers.`,
      );
      delete times[role];
    }
    return { ...times, timeUnit };
  }

  private holdsNumbers(choice: Choice): boolean {
    if (choice.clock || (!this.timeUnit && mostly(choice, (text) => COMPACT_DATE.test(text)))) return false;
    return mostly(choice, (text) => Object.values(parseNumber(text)).some(Number.isFinite));
  }

  private scaleOf(columns: (Float64Array | undefined)[]): [(value: number) => number, TimeUnit?] {
    const { reader, notes, timeUnit = 'min' } = this;
    const within = ([least, most]: readonly [number, number], scale = 1): boolean =>
      !this.timeUnit &&
      !columns.some((values) => values?.some((value) => value < least * scale || value > most * scale));
    if (within(LIKELY.serials)) {
      notes.say(`The times are numbers, and were taken as a spreadsheet's dates. ${OVERRULE}`);
      const minutesOf = (serial: number): number =>
        wallOfSerial(serial, reader.table.from1904) / MILLISECONDS.min;
      return [(serial) => Math.round(reader.zone.instantOf(0, minutesOf(serial)))];
    }
    for (const [name, perSecond] of Object.entries(UNIX_UNITS)) {
      if (!within(LIKELY.seconds, perSecond)) continue;
      notes.say(`The times are numbers, and were taken as ${name} since 1970. ${OVERRULE}`);
      return [(value) => Math.round(value * (MILLISECONDS.s / perSecond))];
    }
    if (!this.timeUnit) notes.say(`The times are plain numbers, and were taken as minutes. ${OVERRULE}`);
    return [(value) => value * MILLISECONDS[timeUnit], timeUnit];
  }
}

function isEmpty({ cells }: Row, column: number): boolean {
  const text = textOf(cells[column]);
  return text === '' || meansNothing(text);
}
