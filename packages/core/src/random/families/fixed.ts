import type { Distribution } from '../distribution.js';

export class Fixed implements Distribution {
  readonly variance = 0;

  constructor(readonly mean: number) {}

  sample(): number {
    return this.mean;
  }

  survival(x: number): number {
    return x < this.mean ? 1 : 0;
  }

  inverseSurvival(): number {
    return this.mean;
  }
}
