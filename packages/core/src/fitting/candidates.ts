/** Fits and tests each family that the sample allows. */
import { meanOf } from '../model/duration.js';
import { purposeOf, Stream } from '../random/stream.js';
import { exponential } from './families/exponential.js';
import { gamma } from './families/gamma.js';
import { lognormal } from './families/lognormal.js';
import { normal, redrawnNormal, shareBelowZero } from './families/normal.js';
import { poisson } from './families/poisson.js';
import { triangular } from './families/triangular.js';
import { uniform } from './families/uniform.js';
import { weibull } from './families/weibull.js';
import type { Family } from './family.js';
import { mostLikely, type Estimated } from './likelihood.js';
import type { Candidate } from './result.js';
import type { Sample } from './sample.js';
import { testFit } from './tests-of-fit.js';

export type Tested = Estimated & Pick<Candidate, 'ks' | 'chiSquare' | 'fits' | 'mean'>;

/** For each of the two tests. */
const LEVEL = 0.025;
/** Of log-likelihood, for each value: it leaves an estimate right to about five digits. */
const TOLERANCE = 1e-10;

export function familiesFor({ finished, open, resolution, sorted }: Sample): Family[] {
  const families: Family[] = [exponential, normal, lognormal, gamma, weibull, uniform, triangular];
  // Only at a step of 1 are the Poisson's masses and the others' densities on one scale.
  if (resolution === 1 && sorted.every(Number.isInteger)) families.push(poisson);
  return families.filter(({ parameters }) => parameters <= finished.size + open.size);
}

export function* candidateOf(
  family: Family,
  sample: Sample,
  seed: number,
): Generator<void, Tested | undefined, void> {
  const found = yield* fitAndTest(family, sample, seed);
  if (found?.distribution.type !== 'normal') return found;
  // A model redraws a normal's negative values. Where that would show, the textbook fit is not what it would simulate.
  const showing = Math.min(0.01, 0.1 / Math.sqrt(sample.tested.finished.size));
  if (shareBelowZero(found.distribution) < showing) return found;
  const redrawn = yield* fitAndTest(redrawnNormal, sample, seed);
  return redrawn?.fits ? redrawn : { ...found, fits: false };
}

function* fitAndTest(
  family: Family,
  sample: Sample,
  seed: number,
): Generator<void, Tested | undefined, void> {
  const estimated = yield* mostLikely(family, sample, TOLERANCE * sample.finished.size);
  if (!estimated) return undefined;
  yield;
  const { distribution } = estimated;
  const tests = yield* testFit(estimated, sample, new Stream().open(seed, 0, purposeOf(distribution.type)));
  const fits = Math.min(tests.ks.p, tests.chiSquare.p) > LEVEL;
  return { ...estimated, ...tests, fits, mean: meanOf(distribution) };
}
