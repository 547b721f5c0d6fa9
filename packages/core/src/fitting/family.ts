import type { Duration } from '../model/duration-schema.js';
import { distributionOf } from '../model/duration.js';
import type { Distribution } from '../random/distribution.js';
import { clamp } from '../stats/clamp.js';
import type { Points } from './points.js';

export type Parametric = Exclude<Duration, number | { type: 'empirical' }>;
export type Member<Type extends Parametric['type']> = Extract<Parametric, { type: Type }>;

/** What fitting needs to know of one family of distributions. */
export interface Family<Fitted extends Parametric = Parametric> {
  parameters: number;
  /** Parameters at which the density jumps. They are found to within 1/n, where others are to 1/√n. */
  jumps?: number;
  /** Its likelihood has cliffs and creases, on which a search can stall. */
  bounded?: true;
  /** It gives whole numbers only, and its "density" is a mass. */
  discrete?: true;
  /** The most likely member, for two or more distinct values that are exact and above zero. */
  estimate(points: Points): Fitted;
  /** A slower search than `estimate`, where the likelihood has many peaks. */
  search?(points: Points): Generator<void, Fitted, void>;
  logDensity(fitted: Fitted): (x: number, logX: number) => number;
  /** A valid member near another, for searching. A move of 1 is about as large as the distribution is wide. */
  moved(fitted: Fitted, moves: number[]): Fitted;
  /** Where it is not the model's own. */
  law?(fitted: Fitted): Distribution;
  /** A member whose tests of fit behave the same, and which is cheaper or safer to simulate. */
  standIn?(fitted: Fitted): Fitted;
}

export function lawOf(family: Family, fitted: Parametric): Distribution {
  return family.law?.(fitted) ?? distributionOf(fitted);
}

export const validShape = (shape: number): number => clamp(shape, 0.05, 1e6);
