import { bisectRight } from 'd3-array';
import type { Distribution } from '../distribution.js';
import type { Stream } from '../stream.js';

/** Draws one of the observed values, each as often as it was observed. */
export class Empirical implements Distribution {
  readonly mean: number;
  readonly variance: number;
  private readonly sorted: Float64Array;

  constructor(values: readonly number[]) {
    this.sorted = Float64Array.from(values).sort();
    this.mean = this.sorted.reduce((sum, value) => sum + value) / values.length;
    this.variance =
      this.sorted.reduce((sum, value) => sum + (value - this.mean) * (value - this.mean), 0) / values.length;
  }

  sample(stream: Stream): number {
    return this.inverseSurvival(stream.uniform());
  }

  survival(x: number): number {
    return 1 - bisectRight(this.sorted, x) / this.sorted.length;
  }

  inverseSurvival(chance: number): number {
    const count = this.sorted.length;
    return this.sorted[count - 1 - Math.floor(chance * count)];
  }
}
