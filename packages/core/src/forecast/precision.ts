/** Decides how many replications a study needs. It goes by the samples alone, so every run decides alike. */
import type { Samples } from './samples.js';
import type { Sliced } from '../work/slices.js';

/** Fewer would judge the spread too badly, and could miss a rare delay altogether. */
const FIRST_ROUND = 200;

/** The widest 95% margin among output, flow time, makespan and the known jobs' times, as a share of its mean. */
export function* precisionOf(samples: Samples): Sliced<number> {
  const { completed, flowTime, makespan, finish } = samples.columns;
  // One run says nothing of the spread.
  let widest = samples.count > 1 ? 0 : 1;
  for (const column of [
    completed,
    flowTime,
    makespan,
    ...samples.study.start.jobs.map((_, j) => finish + j),
  ]) {
    widest = Math.max(widest, samples.relativeMargin(column));
    yield;
  }
  return widest;
}

export function* replicationsFor(precision: number, samples: Samples): Sliced<number> {
  const { count, study } = samples;
  if (count === 0) return Math.min(FIRST_ROUND, study.replications);
  const excess = (yield* precisionOf(samples)) / precision;
  // A margin shrinks with the root of the count. A tenth more spares most studies another round.
  return excess <= 1
    ? count
    : Math.min(Math.ceil(count * Math.min(1.1 * excess * excess, 20)), study.replications);
}
