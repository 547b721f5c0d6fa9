import type { Distribution } from '../distribution.js';
import { exp, ln } from '../maths.js';
import type { Stream } from '../stream.js';
import { standardExponential } from '../ziggurat.js';

export class Exponential implements Distribution {
  constructor(readonly mean: number) {}

  get variance(): number {
    return this.mean * this.mean;
  }

  sample(stream: Stream): number {
    return this.mean * standardExponential(stream);
  }

  survival(x: number): number {
    return exp(-x / this.mean);
  }

  inverseSurvival(chance: number): number {
    return -this.mean * ln(chance);
  }
}
