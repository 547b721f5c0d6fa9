/** How long each operation took, in a log that gives that in place of its end. */
import { END_OF_TIME, MILLISECONDS, type TimeUnit } from '../../model/time.js';
import { shown } from '../../model/wording.js';
import { textOf } from '../files/cells.js';
import { Growing } from '../files/growing.js';
import type { Row } from '../files/sheet.js';
import type { Column, TableReader } from '../files/table-reader.js';
import { meansNothing } from './candidates.js';
import type { Choice } from './choose-columns.js';
import { unitNamedIn } from './column-names.js';

const CLOCK = /^(\d+):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?$/;

export class DurationColumn {
  private readonly numbers: Column;
  /** In milliseconds, for cells such as 1:30; NaN for the rest. */
  private readonly clocks = new Growing(Float64Array);

  constructor(
    private readonly reader: TableReader,
    private readonly choice: Choice,
  ) {
    this.numbers = reader.numbers(choice.column);
  }

  push(row: Row): void {
    const text = textOf(row.cells[this.choice.column]);
    const [clock, hours, minutes, seconds = 0] = CLOCK.exec(text) ?? [];
    this.clocks.push(clock ? MILLISECONDS.s * (3600 * +hours! + 60 * +minutes! + +seconds) : NaN);
    this.numbers.push(clock || meansNothing(text) ? { number: row.number, cells: [] } : row);
  }

  /** `rows` has the number of each row that was pushed. `timeUnit` serves if the header names none. */
  endsAfter(starts: Float64Array, rows: Int32Array, timeUnit: TimeUnit | undefined): Float64Array {
    const { reader, choice } = this;
    const unit = unitNamedIn(choice.header) ?? timeUnit;
    const clocks = this.clocks.values();
    return this.numbers.values().map((value, i) => {
      const refuse = (fault: string): never =>
        reader.refuse(rows[i], choice.column, `${shown(value)} ${fault}`);
      if (Number.isNaN(value)) return starts[i]! + clocks[i]!;
      if (value < 0) refuse('is a negative duration. Mend or remove the row.');
      if (!unit)
        return refuse('has no unit. Give --time-unit, or put it in the header, as in "Duration (min)".');
      const end = Math.round(starts[i]! + value * MILLISECONDS[unit]);
      return end > END_OF_TIME ? refuse('is too long for a duration.') : Math.max(end, starts[i]!);
    });
  }
}
