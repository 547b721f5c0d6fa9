import type { Distribution } from '../distribution.js';
import { exp, gammaln, gammaTail, ln } from '../maths.js';
import type { Stream } from '../stream.js';

/** A whole number of time units, possibly zero. */
export class Poisson implements Distribution {
  private readonly mode: number;
  private readonly massAtMode: number;
  private readonly tailAtMode: number;

  constructor(readonly mean: number) {
    this.mode = Math.floor(mean);
    this.massAtMode = this.massAt(this.mode);
    this.tailAtMode = 1 - gammaTail(this.mode + 1, mean);
  }

  get variance(): number {
    return this.mean;
  }

  sample(stream: Stream): number {
    return this.inverseSurvival(stream.uniform());
  }

  survival(x: number): number {
    let count = Math.floor(x) + 1;
    if (count <= this.mode) return 1 - gammaTail(count, this.mean);
    // Summed term by term, as one minus the other side would lose a small tail to rounding.
    let tail = 0;
    for (let mass = this.massAt(count); mass > tail * 1e-16; mass *= this.mean / ++count) tail += mass;
    return tail;
  }

  /** Walks outward from the mode, which takes about one standard deviation of steps. */
  inverseSurvival(chance: number): number {
    let count = this.mode;
    let mass = this.massAtMode;
    let tail = this.tailAtMode;
    while (count > 0 && tail + mass <= chance) {
      tail += mass;
      mass *= count-- / this.mean;
    }
    while (tail > chance) {
      mass *= this.mean / ++count;
      tail = tail < 1e-7 ? this.survival(count) : tail - mass;
    }
    return count;
  }

  private massAt(count: number): number {
    return exp(count * ln(this.mean) - this.mean - gammaln(count + 1));
  }
}
