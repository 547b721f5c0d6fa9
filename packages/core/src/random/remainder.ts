import type { Distribution } from './distribution.js';
import type { Stream } from './stream.js';
import { standardExponential } from './ziggurat.js';

/** A duration that is outlasted less often than this is past anything its distribution allows. */
const IMPOSSIBLE = 1e-12;

/** The part of a duration that is still to come, given that `spent` of it has passed. */
export class Remainder {
  /** Whether the time spent is past anything that the distribution allows. */
  readonly overdue: boolean;
  private readonly survival: number;
  private readonly overrunMean: number = 0;

  constructor(
    private readonly distribution: Distribution,
    private readonly spent: number,
  ) {
    this.survival = spent > 0 ? distribution.survival(spent) : 1;
    this.overdue = false;
    if (this.survival >= IMPOSSIBLE) return;

    // The model has nothing to say out here. Expect the overrun to last as long again, up to one whole mean
    // duration, and no less than the distribution's own far tail would give.
    const longest = distribution.inverseSurvival(IMPOSSIBLE);
    const tailMean = distribution.inverseSurvival(IMPOSSIBLE / Math.E) - longest;
    this.overrunMean = Math.max(tailMean, Math.min(spent - longest, distribution.mean));
    // The margin spares a fixed duration that is seen in its last instant.
    this.overdue = spent > longest * 1.001;
  }

  sample(stream: Stream): number {
    if (this.spent <= 0) return this.distribution.sample(stream);
    if (this.survival < IMPOSSIBLE) return this.overrunMean * standardExponential(stream);
    return Math.max(0, this.distribution.inverseSurvival(stream.uniform() * this.survival) - this.spent);
  }
}
