import type { Distribution } from '../distribution.js';
import { exp, gammaln, gammaTail, ln, power } from '../maths.js';
import type { Stream } from '../stream.js';
import { standardNormal } from '../ziggurat.js';

export class Gamma implements Distribution {
  readonly mean: number;
  private readonly logNormaliser: number;
  /** The two constants of Marsaglia and Tsang's method, which needs a shape of at least 1. */
  private readonly centre: number;
  private readonly spread: number;

  constructor(
    private readonly shape: number,
    private readonly scale: number,
  ) {
    this.mean = shape * scale;
    this.logNormaliser = gammaln(shape);
    this.centre = (shape < 1 ? shape + 1 : shape) - 1 / 3;
    this.spread = 1 / Math.sqrt(9 * this.centre);
  }

  get variance(): number {
    return this.mean * this.scale;
  }

  sample(stream: Stream): number {
    for (;;) {
      const z = standardNormal(stream);
      const root = 1 + this.spread * z;
      if (root <= 0) continue;
      const cube = root * root * root;
      const square = z * z;
      const u = stream.uniform();
      if (u < 1 - 0.0331 * square * square || ln(u) < square / 2 + this.centre * (1 - cube + ln(cube))) {
        const x = this.scale * this.centre * cube;
        return this.shape < 1 ? x * power(stream.uniform(), 1 / this.shape) : x;
      }
    }
  }

  survival(x: number): number {
    return gammaTail(this.shape, x / this.scale);
  }

  /** Newton's method on log survival against log x. That curve is concave, so it closes in from the right. */
  inverseSurvival(chance: number): number {
    const target = ln(chance);
    // A Chernoff bound: the answer is never further right than this.
    let logX = ln(this.shape + Math.sqrt(-2 * this.shape * target) - target);
    for (let pass = 0, step = 1; pass < 100 && step > 1e-9; pass++) {
      const x = exp(logX);
      const tail = gammaTail(this.shape, x);
      step = ((target - ln(tail)) * tail) / exp(this.shape * logX - x - this.logNormaliser);
      if (step > 0) logX -= step;
    }
    return this.scale * exp(logX);
  }
}
