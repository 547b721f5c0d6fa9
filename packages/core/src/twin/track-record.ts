import { mean } from 'd3-array';
import { MILLISECONDS, type TimeUnit } from '../model/time.js';
import { append, type Departure, type History } from './history.js';
import type { State } from './state.js';

/** The part of a forecast that is scored. */
export interface ScoredForecast {
  jobs: readonly { id: string; finish: { p10: string; p50: string; p90: string } | null }[];
}

/** Over the latest thousand or two forecasts of jobs that have finished. Errors are in the model's time unit. */
export interface TrackRecord {
  /** The forecasts scored, and the jobs that they were for. A job's first forecast at each step counts. */
  forecasts: number;
  jobs: number;
  /** The share of finishes from p10 to p90, which should be near 0.8; and the shares before and after. */
  coverage: number | null;
  early: number | null;
  late: number | null;
  /** The mean absolute error of the median finish. */
  error: number | null;
  /** That of plain historical lead times, on the same forecasts; null until some jobs had finished before one. */
  baselineError: number | null;
}

const SCORES = 1000;

/** Instants are in milliseconds. */
interface Kept {
  step: string | undefined;
  at: number;
  p10: number;
  p50: number;
  p90: number;
  /** The job's release plus the median lead time of its product so far, and no earlier than `at`. */
  baseline: number | undefined;
}

/** Keeps forecasts until their jobs leave, and scores them. */
export class ForecastLog {
  private readonly open = new Map<string, Kept[]>();
  private scores: (Kept & { job: string; finish: number; departure: Departure })[] = [];

  keep({ jobs }: ScoredForecast, state: State, history: History): void {
    const at = Date.parse(state.at);
    const inShop = new Map(state.jobs.map((job) => [job.id, job]));
    const medians = new Map<string, number | undefined>();
    this.collect(history);
    for (const [id, kept] of this.open) if (!inShop.has(id) && kept.at(-1)!.at < at) this.open.delete(id);

    for (const { id, finish } of jobs) {
      const job = inShop.get(id);
      const kept = this.open.get(id) ?? [];
      if (!job || !finish || kept.slice(-1).some((last) => last.step === job.step || last.at > at)) continue;
      const { product, step, released } = job;
      if (!medians.has(product)) medians.set(product, history.usualLeadTime(product));
      const usual = Date.parse(released ?? '') + (medians.get(product) ?? NaN);
      const [p10, p50, p90] = [finish.p10, finish.p50, finish.p90].map(Date.parse);
      kept.push({ step, at, p10, p50, p90, baseline: Number.isNaN(usual) ? undefined : Math.max(usual, at) });
      this.open.set(id, kept);
    }
  }

  score(history: History, timeUnit: TimeUnit): TrackRecord {
    this.collect(history);
    const { scores } = this;
    const compared = scores.filter(({ baseline }) => baseline !== undefined);
    const errorOf = (list: typeof scores, guess: 'p50' | 'baseline'): number | null =>
      mean(list, (score) => Math.abs(score[guess]! - score.finish) / MILLISECONDS[timeUnit]) ?? null;
    return {
      forecasts: scores.length,
      jobs: new Set(scores.map(({ job }) => job)).size,
      coverage: mean(scores, ({ finish, p10, p90 }) => +(finish >= p10 && finish <= p90)) ?? null,
      early: mean(scores, ({ finish, p10 }) => +(finish < p10)) ?? null,
      late: mean(scores, ({ finish, p90 }) => +(finish > p90)) ?? null,
      error: errorOf(compared.length > 0 ? compared : scores, 'p50'),
      baselineError: errorOf(compared, 'baseline'),
    };
  }

  /** Scores the jobs that have left. One that was scrapped has no finish to score, and one that is back has none yet. */
  private collect(history: History): void {
    for (const score of this.scores) {
      if (history.piecesOf(score.departure) === 0)
        this.open.set(score.job, [...(this.open.get(score.job) ?? []), score]);
    }
    this.scores = this.scores.filter(({ departure }) => history.piecesOf(departure) > 0);
    for (const [job, kept] of this.open) {
      const departure = history.departures.get(job);
      if (!departure || departure.at < kept.at(-1)!.at) continue;
      this.open.delete(job);
      if (history.piecesOf(departure) > 0)
        for (const one of kept) append(this.scores, { ...one, job, finish: departure.at, departure }, SCORES);
    }
  }
}
