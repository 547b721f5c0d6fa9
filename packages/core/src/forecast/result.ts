import type { PeriodKind } from '../model/hours.js';
import type { TimeUnit } from '../model/time.js';
import type { CAUSES, SHARES } from '../plant/ledger.js';
import type { Estimate } from '../stats/estimate.js';
import type { Logistics } from './logistics-result.js';

/** Shop figures cover the `horizon` that follows `warmup`. Durations are in `timeUnit`, and shares run to 1. */
export interface Forecast extends Logistics {
  /** The instant of the state that it starts from; null for an empty shop that no date affects. */
  at: string | null;
  timeUnit: TimeUnit;
  horizon: number;
  warmup: number;
  dayLength: number;
  /** How long after `at` a known job was given up as unfinished. */
  cap: number;
  replications: number;
  seed: number;
  /** If a precision was asked for: that, and the widest margin that is left, as shares of the means. */
  precision?: { asked: number; reached: number };
  /** Events simulated, over all replications. */
  events: number;

  /** Parts finished. */
  completed: Estimate;
  /** Pieces ruined. */
  scrapped: Estimate;
  /** Operations finished; the same thing as tasks. */
  operations: Estimate;
  /** Per job finished: from release to finish, and the part of that spent waiting. */
  flowTime: Estimate | null;
  waitingTime: Estimate | null;
  /** Per task: from joining the queue to finishing. */
  responseTime: Estimate | null;
  /** Tasks whose response is above the mean, and their share of all tasks. */
  slowTasks: Estimate;
  slowShare: Estimate | null;
  /** Days whose mean response is above the overall mean. */
  busyDays: Estimate;
  /** The day with the highest mean response, counted from 1. */
  peakDay: number | null;
  /** The machine that most often has the longest queue; null if no job ever waits. */
  bottleneck: string | null;
  /** From `at` until the last of the state's jobs finishes. */
  makespan: Estimate | null;

  machines: MachineForecast[];
  jobs: JobForecast[];
  operators: { id: string; name?: string; utilization: Estimate }[];
  /** `shortage` is the chance that it holds up work within the horizon, and `stock` what is left at its end. */
  materials: { id: string; name?: string; shortage: number; stock: Estimate }[];
  /** For a model with `targets`: the current shift, day and week. */
  targets: TargetForecast[];
  days: DayForecast[];
  /** Parts finished so far, at evenly spaced times from the horizon's start to its end. */
  output: { time: number; completed: Estimate }[];
  /** What a reader must know before trusting the figures. */
  warnings: Warning[];
}

export interface MachineForecast {
  id: string;
  name?: string;
  /** Working time, setups included, ÷ (horizon × servers). */
  utilization: Estimate;
  /** Where its time goes on average. They add up to 1. */
  shares: Record<(typeof SHARES)[number], number>;
  maxQueue: Estimate;
  /** The share of replications in which it has the longest queue. */
  bottleneckProbability: number;
  /** 1 for the highest mean utilisation. */
  loadRank: number;
}

/** When a job or an order will be done. */
export interface Finish {
  /** From `at` until it finishes, and the same as instants; null if it never does. */
  remaining: Estimate | null;
  finish: { p10: string; p50: string; p90: string } | null;
  /** The share of replications in which it had not finished by the cap. */
  unfinished: number;
  due?: string;
  /** The chance that it finishes by `due`. */
  onTime?: number;
}

export interface JobForecast extends Finish {
  id: string;
  product: string;
  /** The chance that every piece of it is scrapped, so that it never finishes. */
  scrapped: number;
  /** Where its remaining time goes; null if it never finishes. */
  breakdown: Breakdown | null;
  /** With the `schedule` option, the steps that it has ahead. */
  steps?: StepForecast[];
}

/** Mean times, which add up to the mean of `remaining`. `queues` splits `queue` by machine, the longest first. */
export type Breakdown = Record<(typeof CAUSES)[number] | 'queue', number> & {
  queues: { machine: string; time: number }[];
};

/** The job's first pass through a step. Times are from `at`, over the runs in which it happens. */
export interface StepForecast {
  id: string;
  /** The chance that it happens. */
  chance: number;
  /** The likeliest first, with each one's share of that chance. A wait has none. */
  machines: { id: string; share: number }[];
  start: Estimate;
  end: Estimate;
}

export interface TargetForecast {
  per: PeriodKind;
  /** The name of a shift. */
  name?: string;
  from: string;
  to: string;
  /** Parts finished so far; and when counting began, if that was after `from`. */
  made: number;
  countedSince?: string;
  /** `made`, and what is still to be finished by `to`. */
  total: Estimate;
  target?: number;
  /** The chance that `total` reaches `target`. */
  chance?: number;
}

/** One day, or a run of days when the horizon holds more than 366. */
export interface DayForecast {
  /** Counted from 1. */
  day: number;
  lastDay: number;
  responseTime: Estimate | null;
  /** The shares of replications in which it is a busy day, and the peak day. */
  busyProbability: number;
  peakProbability: number;
}

export interface Warning {
  code:
    | 'overloaded'
    | 'deadlock'
    | 'stays-down'
    | 'overdue'
    | 'unfinished'
    | 'out-of-stock'
    | 'imprecise'
    | 'stale'
    | 'inferred';
  message: string;
  machines?: string[];
  jobs?: string[];
  materials?: string[];
  orders?: string[];
}
