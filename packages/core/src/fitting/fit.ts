/** Input modelling in four steps: describe the data, plot it, estimate each family, and test each. */
import * as v from 'valibot';
import { workFields } from '../work/options.js';
import { inSlices, type Sliced } from '../work/slices.js';
import { nonNegative, object, parse } from '../model/fields.js';
import { refuse } from '../model/input-error.js';
import { purposeOf, Stream } from '../random/stream.js';
import { candidateOf, familiesFor } from './candidates.js';
import { closed, empirical, observedLaw } from './observed-law.js';
import { curveOf, histogramOf, observedQuantiles, quantilesOf } from './plots.js';
import { isConstant } from './points.js';
import type { Candidate, Fit } from './result.js';
import { checkedCopy, observe } from './sample.js';
import { momentsInOrder, summarise } from './summary.js';
import { warningsFor } from './warnings.js';

export interface FitOptions {
  /** How long each piece of unfinished work has lasted so far. */
  censored?: ArrayLike<number>;
  /** The step to which the samples were rounded; 0 if they were not. Default: found from the samples. */
  resolution?: number;
  /** For the simulations behind the p-values. Default: 1. */
  seed?: number;
  /** Accepted as everywhere. A fit is brief, and always runs on the calling thread, in slices. */
  workers?: number;
  signal?: AbortSignal;
  /** Counts families. */
  onProgress?: (progress: { done: number; total: number }) => void;
}

const optionsSchema = object({
  censored: v.optional(v.unknown(), []),
  resolution: v.optional(nonNegative),
  ...workFields,
});

const EMPIRICAL_VALUES = 1000;

/** Fits every family of the model to observed durations, and ranks them. Bad input rejects with an `InputError`. */
export async function fit(samples: ArrayLike<number>, optionsInput?: FitOptions): Promise<Fit> {
  const options = parse('options', optionsSchema, optionsInput ?? {});
  // Both are copied before the first pause, so the caller is free to change them.
  const [values, censored] = [checkedCopy('samples', samples), checkedCopy('censored', options.censored)];
  if (values.length === 0) refuse('samples', '', 'there are none. Give at least one finished duration.');
  return inSlices(fitting(values, censored, options), options.signal);
}

function* fitting(
  values: Float64Array,
  censored: Float64Array,
  { resolution, seed, onProgress }: v.InferOutput<typeof optionsSchema>,
): Sliced<Fit> {
  const moments = momentsInOrder(values);
  yield;
  const sample = yield* observe(
    values,
    censored,
    resolution,
    new Stream().open(seed, 0, purposeOf('tested')),
  );
  yield;
  const summary = summarise(sample, moments);
  const law = observedLaw(sample.finished, sample.open);
  const histogram = histogramOf(sample, summary, law);
  const { levels, observed } = observedQuantiles(law);

  const constant = isConstant(sample.finished, sample.open);
  const candidates = constant ? [fixedCandidate(summary.p50, observed)] : [];
  const families = constant ? [] : familiesFor(sample);
  for (const [i, family] of families.entries()) {
    yield;
    const found = yield* candidateOf(family, sample, seed);
    if (found) {
      const { distribution, logLikelihood, bic, ks, chiSquare, fits, mean } = found;
      const [curve, qq] = [curveOf(found, histogram), { fitted: quantilesOf(found, levels), observed }];
      candidates.push({ distribution, logLikelihood, bic, ks, chiSquare, fits, mean, curve, qq });
    }
    onProgress?.({ done: i + 1, total: families.length });
  }
  candidates.sort((a, b) => a.bic - b.bic);

  const recommended =
    candidates.find(({ fits }) => fits)?.distribution ?? empirical(closed(law), EMPIRICAL_VALUES);
  const result = { candidates, recommended, summary, histogram };
  return { ...result, warnings: warningsFor(result) };
}

/** It gives the sample with certainty. */
function fixedCandidate(time: number, observed: number[]): Candidate {
  return {
    distribution: time,
    logLikelihood: 0,
    bic: 0,
    ks: { statistic: 0, p: 1 },
    chiSquare: { statistic: 0, df: 0, p: 1 },
    fits: true,
    mean: time,
    curve: { x: [], density: [] },
    qq: { fitted: observed, observed },
  };
}
