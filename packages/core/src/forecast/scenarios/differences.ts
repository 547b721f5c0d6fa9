/** Sets a scenario against its baseline, replication by replication, which cancels the luck that they share. */
import { estimate, type Estimate } from '../../stats/estimate.js';
import type { Samples } from '../samples.js';
import type { Sliced } from '../../work/slices.js';
import { isOnTime } from '../summarise-jobs.js';

/** The scenario less the baseline. It is real, and no accident of sampling, when `ci95` does not hold zero. */
export interface Difference extends Estimate {
  /** The two means. */
  before: number;
  after: number;
}

/** The last three cover the baseline's jobs: when all are done, how many are late, and by how long in all. */
export const MEASURES = ['completed', 'flowTime', 'waitingTime', 'makespan', 'lateJobs', 'lateness'] as const;
export type Measure = (typeof MEASURES)[number];

/** A job that is unfinished at the cap counts as finishing then. Null where nothing was observed. */
export type Differences = Record<Measure, Difference | null> & {
  jobs: { id: string; remaining: Difference | null; onTime?: Difference }[];
};

/** One figure of a replication's row; NaN if it has none. */
type Figure = (row: Float64Array, samples: Samples) => number;

export function* differencesOf(baseline: Samples, scenario: Samples): Sliced<Differences> {
  const cap = Math.max(baseline.study.cap, scenario.study.cap);
  const differences = {} as Differences;
  for (const measure of MEASURES) differences[measure] = yield* differenceIn(measure, baseline, scenario);
  differences.jobs = [];
  for (const [j, { id, due }] of baseline.study.start.jobs.entries()) {
    const remaining: Figure = (row, { columns }) => Math.min(row[columns.finish + j], cap);
    const onTime: Figure = (row, { columns }) => +isOnTime(row[columns.finish + j], due);
    differences.jobs.push({
      id,
      remaining: yield* paired(baseline, scenario, remaining),
      ...(due < Infinity && { onTime: (yield* paired(baseline, scenario, onTime))! }),
    });
  }
  return differences;
}

export function differenceIn(
  measure: Measure,
  baseline: Samples,
  scenario: Samples,
): Sliced<Difference | null> {
  const { jobs } = baseline.study.start;
  const cap = Math.max(baseline.study.cap, scenario.study.cap);
  const dated = jobs.some(({ due }) => due < Infinity);
  const overJobs =
    (first: number, add: (total: number, finish: number, due: number) => number): Figure =>
    (row, { columns }) =>
      jobs.reduce((total, { due }, j) => add(total, row[columns.finish + j], due), first);
  const figures: Record<Measure, Figure> = {
    completed: (row, { columns }) => row[columns.completed],
    flowTime: (row, { columns }) => row[columns.flowTimeOfAll],
    waitingTime: (row, { columns }) => row[columns.waitingTimeOfAll],
    makespan: overJobs(NaN, (last, finish) =>
      Number.isNaN(finish) || last > finish ? last : Math.min(finish, cap),
    ),
    lateJobs: overJobs(
      dated ? 0 : NaN,
      (late, finish, due) => late + +(due < Infinity && !isOnTime(finish, due)),
    ),
    lateness: overJobs(
      dated ? 0 : NaN,
      (total, finish, due) => total + (Math.max(0, Math.min(finish, cap) - due) || 0),
    ),
  };
  return paired(baseline, scenario, figures[measure]);
}

function* paired(baseline: Samples, scenario: Samples, figure: Figure): Sliced<Difference | null> {
  const changes = new Float64Array(baseline.count);
  let sum = 0;
  let pairs = 0;
  for (let r = 0; r < changes.length; r++) {
    const before = figure(baseline.row(r), baseline);
    changes[r] = figure(scenario.row(r), scenario) - before;
    if (r % 256 === 0) yield;
    if (Number.isNaN(changes[r])) continue;
    sum += before;
    pairs++;
  }
  const change = estimate(changes);
  return change && { ...change, before: sum / pairs, after: sum / pairs + change.mean };
}
