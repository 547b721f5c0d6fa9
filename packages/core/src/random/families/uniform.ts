import type { Distribution } from '../distribution.js';
import type { Stream } from '../stream.js';

export class Uniform implements Distribution {
  readonly mean: number;

  constructor(
    private readonly min: number,
    private readonly max: number,
  ) {
    this.mean = (min + max) / 2;
  }

  get variance(): number {
    return ((this.max - this.min) * (this.max - this.min)) / 12;
  }

  sample(stream: Stream): number {
    return this.inverseSurvival(stream.uniform());
  }

  survival(x: number): number {
    return x >= this.max ? 0 : Math.min(1, (this.max - x) / (this.max - this.min));
  }

  inverseSurvival(chance: number): number {
    return this.max - chance * (this.max - this.min);
  }
}
