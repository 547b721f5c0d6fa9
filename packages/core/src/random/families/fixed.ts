import type { Distribution } from '../distribution.js';

export class Fixed implements Distribution {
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
