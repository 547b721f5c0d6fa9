import type { Distribution } from '../distribution.js';
import { exp, inverseNormalTail, normalTail } from '../maths.js';
import type { Stream } from '../stream.js';
import { standardNormal } from '../ziggurat.js';

export function positiveNormal(stream: Stream, centre: number, sd: number): number {
  for (;;) {
    const x = centre + sd * standardNormal(stream);
    if (x > 0) return x;
  }
}

/** A normal duration, redrawn until it is positive, which lifts its mean a little above `centre`. */
export class Normal implements Distribution {
  readonly mean: number;
  private readonly positiveShare: number;

  constructor(
    readonly centre: number,
    readonly sd: number,
  ) {
    const z = centre / sd;
    this.positiveShare = normalTail(-z);
    this.mean = centre + (sd * exp(-0.5 * z * z)) / Math.sqrt(2 * Math.PI) / this.positiveShare;
  }

  get variance(): number {
    return this.sd * this.sd - (this.mean - this.centre) * this.mean;
  }

  sample(stream: Stream): number {
    return positiveNormal(stream, this.centre, this.sd);
  }

  survival(x: number): number {
    return normalTail((x - this.centre) / this.sd) / this.positiveShare;
  }

  inverseSurvival(chance: number): number {
    return Math.max(0, this.centre + this.sd * inverseNormalTail(chance * this.positiveShare));
  }
}
