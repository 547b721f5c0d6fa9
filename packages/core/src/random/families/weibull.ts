import type { Distribution } from '../distribution.js';
import { exp, gammaln, ln, power } from '../maths.js';
import type { Stream } from '../stream.js';
import { standardExponential } from '../ziggurat.js';

export class Weibull implements Distribution {
  readonly mean: number;

  constructor(
    private readonly shape: number,
    private readonly scale: number,
  ) {
    this.mean = scale * exp(gammaln(1 + 1 / shape));
  }

  get variance(): number {
    return Math.max(0, this.scale * this.scale * exp(gammaln(1 + 2 / this.shape)) - this.mean * this.mean);
  }

  sample(stream: Stream): number {
    return this.scale * power(standardExponential(stream), 1 / this.shape);
  }

  survival(x: number): number {
    return exp(-power(x / this.scale, this.shape));
  }

  inverseSurvival(chance: number): number {
    return this.scale * power(-ln(chance), 1 / this.shape);
  }
}
