import type { Distribution } from './distribution.js';
import { Fixed } from './families/fixed.js';
import { Gamma } from './families/gamma.js';
import { Normal } from './families/normal.js';
import type { Stream } from './stream.js';

/**
 * The time for a lot: one draw of `perLot`, and an independent draw of `perPiece` for each piece. The sum over
 * several pieces is drawn at once, from the normal or gamma distribution with its mean and variance.
 */
export function lotTime(perLot: Distribution, perPiece: Distribution, pieces: number): Distribution {
  const [mean, variance] = [
    perLot.mean + pieces * perPiece.mean,
    perLot.variance + pieces * perPiece.variance,
  ];
  const bells = [perLot, perPiece].every((law) => law instanceof Normal || law instanceof Fixed);
  // Six deviations from zero, no draw is ever redrawn.
  if (bells && variance > 0 && mean * mean > 36 * variance) return new Normal(mean, Math.sqrt(variance));
  const all = pieces === 1 ? perPiece : matching(pieces * perPiece.mean, pieces * perPiece.variance);
  if (perLot.mean === 0) return all;
  if (perLot.variance + all.variance === 0) return new Fixed(perLot.mean + all.mean);
  return new Sum(perLot, all);
}

function matching(mean: number, variance: number): Distribution {
  if (variance === 0) return new Fixed(mean);
  const shape = Math.min(Math.max((mean * mean) / variance, 0.05), 1e6);
  return new Gamma(shape, mean / shape);
}

/** Its survival is exact when one part is fixed, and otherwise that of the matching gamma distribution. */
class Sum implements Distribution {
  readonly mean: number;
  readonly variance: number;
  private readonly fixedPart: number;
  private readonly randomPart: Distribution;

  constructor(
    private readonly first: Distribution,
    private readonly second: Distribution,
  ) {
    this.mean = first.mean + second.mean;
    this.variance = first.variance + second.variance;
    const [steadier, other] = first.variance < second.variance ? [first, second] : [second, first];
    this.fixedPart = steadier.variance === 0 ? steadier.mean : 0;
    this.randomPart = steadier.variance === 0 ? other : matching(this.mean, this.variance);
  }

  sample(stream: Stream): number {
    return this.first.sample(stream) + this.second.sample(stream);
  }

  survival(x: number): number {
    return x < this.fixedPart ? 1 : this.randomPart.survival(x - this.fixedPart);
  }

  inverseSurvival(chance: number): number {
    return this.fixedPart + this.randomPart.inverseSurvival(chance);
  }
}
