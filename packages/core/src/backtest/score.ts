/** Sets forecasts that were made at cuts of a log beside what followed. */
import { group, mean } from 'd3-array';
import type { Forecast } from '../forecast/result.js';
import { unitFor } from '../import/learn/units.js';
import { MILLISECONDS, toInstant, type TimeUnit } from '../model/time.js';
import type { Outcome } from './hindsight.js';

/** One open job at one cut. Each time is what remained from the cut, and goes no further than the log does. */
export interface ScoredJob {
  cut: string;
  id: string;
  actual: number;
  p10: number;
  p50: number;
  p90: number;
  baseline: number;
}

export interface Score {
  /** The forecasts that were scored: a job counts once for each cut at which it was open. */
  jobs: number;
  /** The mean absolute error of the median finish, and that of the baseline. */
  error: number;
  baselineError: number;
  /** The shares of finishes from p10 to p90, before and after. */
  coverage: number;
  early: number;
  late: number;
}

export interface Scores extends Score {
  /** Of every time here. */
  timeUnit: TimeUnit;
  /** Those at which some job was open. */
  cuts: (Score & { at: string })[];
  forecasts: ScoredJob[];
}

/** In milliseconds. `room` is the time from the cut to the log's end. */
export function scoredJobs(cut: number, room: number, outcome: Outcome, forecast: Forecast): ScoredJob[] {
  const forecasts = new Map(forecast.jobs.map(({ id, remaining }) => [id, remaining]));
  const baseline = Math.min(outcome.baseline, room);
  return outcome.jobs.map(({ id, remaining: actual }) => {
    const [p10, p50, p90] = (['p10', 'p50', 'p90'] as const).map((key) =>
      Math.min(room, Math.round((forecasts.get(id)?.[key] ?? Infinity) * MILLISECONDS[forecast.timeUnit])),
    );
    return { cut: toInstant(cut), id, actual, p10, p50, p90, baseline };
  });
}

export function scoresOf(jobs: readonly ScoredJob[]): Scores {
  const timeUnit = unitFor(mean(jobs, ({ actual }) => actual)! / 4, ['d', 'h', 'min']);
  const forecasts = jobs.map((job) => {
    const scaled = { ...job };
    for (const key of ['actual', 'p10', 'p50', 'p90', 'baseline'] as const)
      scaled[key] /= MILLISECONDS[timeUnit];
    return scaled;
  });
  const cuts = [...group(forecasts, ({ cut }) => cut)].map(([at, some]) => ({ at, ...scoreOf(some) }));
  return { ...scoreOf(forecasts), timeUnit, cuts, forecasts };
}

function scoreOf(jobs: readonly ScoredJob[]): Score {
  const average = (figure: (job: ScoredJob) => number | boolean): number =>
    mean(jobs, (job) => +figure(job))!;
  return {
    jobs: jobs.length,
    error: average(({ p50, actual }) => Math.abs(p50 - actual)),
    baselineError: average(({ baseline, actual }) => Math.abs(baseline - actual)),
    coverage: average(({ p10, p90, actual }) => actual >= p10 && actual <= p90),
    early: average(({ p10, actual }) => actual < p10),
    late: average(({ p90, actual }) => actual > p90),
  };
}
