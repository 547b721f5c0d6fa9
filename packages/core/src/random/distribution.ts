import type { Stream } from './stream.js';

/** The law of a duration. No draw is negative. */
export interface Distribution {
  readonly mean: number;
  readonly variance: number;
  sample(stream: Stream): number;
  /** The chance that a draw exceeds `x`, for `x` ≥ 0. */
  survival(x: number): number;
  /** The least `x` whose survival is at most `chance`, for a chance between 0 and 1. */
  inverseSurvival(chance: number): number;
}
