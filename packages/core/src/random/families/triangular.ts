import type { Distribution } from '../distribution.js';
import type { Stream } from '../stream.js';

export class Triangular implements Distribution {
  readonly mean: number;

  constructor(
    private readonly min: number,
    private readonly mode: number,
    private readonly max: number,
  ) {
    this.mean = (min + mode + max) / 3;
  }

  get variance(): number {
    const [rise, width] = [this.mode - this.min, this.max - this.min];
    return (width * width - width * rise + rise * rise) / 18;
  }

  sample(stream: Stream): number {
    return this.inverseSurvival(stream.uniform());
  }

  survival(x: number): number {
    const { min, mode, max } = this;
    if (x >= max) return 0;
    if (x <= min) return 1;
    return x < mode
      ? 1 - ((x - min) * (x - min)) / ((max - min) * (mode - min))
      : ((max - x) * (max - x)) / ((max - min) * (max - mode));
  }

  inverseSurvival(chance: number): number {
    const { min, mode, max } = this;
    const width = max - min;
    return chance * width < max - mode
      ? max - Math.sqrt(chance * width * (max - mode))
      : min + Math.sqrt((1 - chance) * width * (mode - min));
  }
}
