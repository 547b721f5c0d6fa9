import { Growing } from './growing.js';

/** A cell, for an error that may come long after it was read. */
export interface Witness {
  row: number;
  column: number;
  text: string;
}

/** Which of two ways a table spells something. One cell that can be read only one way settles it for all. */
export class Convention {
  /** The cell that settled it, unless an option did. */
  proof?: Witness;
  /** The first cell that cannot be read until it is settled. */
  doubt?: Witness;

  constructor(public way?: 'first' | 'second') {}
}

/** A column's values, with both readings kept of those that wait for the convention. */
export class Readings {
  private readonly values = new Growing(Float64Array);
  private readonly waiting = new Growing(Int32Array);
  private readonly seconds = new Growing(Float64Array);

  constructor(private readonly convention: Convention) {}

  push(value: number): void {
    this.values.push(value);
  }

  pushEither(first: number, second: number): void {
    this.waiting.push(this.values.length);
    this.seconds.push(second);
    this.values.push(first);
  }

  settled(): Float64Array {
    const [values, seconds] = [this.values.values(), this.seconds.values()];
    if (this.convention.way === 'second')
      this.waiting.values().forEach((at, i) => (values[at] = seconds[i]!));
    return values;
  }
}
