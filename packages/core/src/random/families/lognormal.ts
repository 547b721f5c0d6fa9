import type { Distribution } from '../distribution.js';
import { exp, inverseNormalTail, ln, normalTail } from '../maths.js';
import type { Stream } from '../stream.js';
import { standardNormal } from '../ziggurat.js';

/** `mean` and `sd` are those of the duration itself, not of its logarithm. */
export class Lognormal implements Distribution {
  private readonly logMean: number;
  private readonly logSd: number;

  constructor(
    readonly mean: number,
    private readonly sd: number,
  ) {
    const logVariance = ln(1 + (sd / mean) * (sd / mean));
    this.logMean = ln(mean) - logVariance / 2;
    this.logSd = Math.sqrt(logVariance);
  }

  get variance(): number {
    return this.sd * this.sd;
  }

  sample(stream: Stream): number {
    return exp(this.logMean + this.logSd * standardNormal(stream));
  }

  survival(x: number): number {
    return normalTail((ln(x) - this.logMean) / this.logSd);
  }

  inverseSurvival(chance: number): number {
    return exp(this.logMean + this.logSd * inverseNormalTail(chance));
  }
}
