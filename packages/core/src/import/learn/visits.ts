/** The activities that each job went through, and which of its returns to one were planned. */
import { greatest, quantile, rollup } from 'd3-array';
import { OUTCOMES } from '../logs/event-log.js';
import { groupOf, someOf } from './sorting.js';
import type { View } from './view.js';

/** A return to an activity is part of the route, and no rework, if this share of at least so many jobs make it. */
const PLANNED = 0.8;
const FEWEST_JOBS = 5;

/** A job's rows, less those that lie within an earlier one, as a job is in one place at a time. */
export function pathOf({ start, end, byJob }: View, job: number): number[] {
  const path: number[] = [];
  let reached = -Infinity;
  for (let i = byJob.first[job]; i < byJob.first[job + 1]; i++) {
    const row = byJob.rows[i];
    if (end[row] <= reached && start[row] < reached) continue;
    path.push(row);
    reached = end[row];
  }
  return path;
}

/** Of one product's jobs. */
export class Visits {
  /** The activities that nearly every job has equally often. Each of their operations is a visit, even two on end. */
  private readonly counted = new Set<number>();
  /** By activity, the last visit that is planned, if it is a return. */
  private readonly returns = new Map<number, number>();

  constructor(
    private readonly view: View,
    jobs: number[],
  ) {
    const lastSeen = (job: number): number => view.start[groupOf(view.byJob, job).at(-1)!];
    const sample = someOf(jobs, 300);
    // The jobs seen most lately may have more to come, and have no say.
    const settled = quantile(sample, 0.7, lastSeen)!;
    const paths = sample.filter((job) => lastSeen(job) <= settled).map((job) => pathOf(view, job));
    for (const [activity, counts] of this.tally(paths, () => true)) {
      const alike = greatest(
        rollup(
          counts,
          ({ length }) => length,
          (count) => count,
        ).values(),
      )!;
      if (alike >= Math.max(FEWEST_JOBS, PLANNED * counts.length)) this.counted.add(activity);
    }
    for (const [activity, counts] of this.tally(paths, (one) => this.counted.has(one))) {
      const makers = (visit: number): number => counts.filter((count) => count > visit).length;
      let last = 0;
      while (makers(last + 1) >= Math.max(FEWEST_JOBS, PLANNED * makers(last))) last++;
      if (last > 0) this.returns.set(activity, last);
    }
  }

  /** Which planned visit to its activity each row is, from 0. Any beyond those repeat the last. */
  planned(path: number[]): number[] {
    if (this.returns.size === 0) return path.map(() => 0);
    const { activity } = this.view.log;
    return this.numbered(path, (one) => this.counted.has(one)).map((visit, i) =>
      Math.min(visit, this.returns.get(activity[path[i]]) ?? 0),
    );
  }

  /** Rows that follow on from each other are one visit, unless their activity is counted and the first was not suspended. */
  private numbered(path: number[], isCounted: (activity: number) => boolean): number[] {
    const { activity, outcome } = this.view.log;
    const latest = new Map<number, number>();
    return path.map((row, i) => {
      const [one, before] = [activity[row], path[i - 1]];
      const goesOn =
        activity[before] === one && (!isCounted(one) || outcome?.[before] === OUTCOMES.suspended);
      latest.set(one, (latest.get(one) ?? -1) + (goesOn ? 0 : 1));
      return latest.get(one)!;
    });
  }

  /** By activity, the visits that each job with any made. */
  private tally(paths: number[][], isCounted: (activity: number) => boolean): Map<number, number[]> {
    const { activity } = this.view.log;
    const counts = new Map<number, number[]>();
    for (const path of paths) {
      const made = new Map(this.numbered(path, isCounted).map((visit, i) => [activity[path[i]], visit + 1]));
      for (const [one, count] of made) (counts.get(one) ?? counts.set(one, []).get(one)!).push(count);
    }
    return counts;
  }
}
