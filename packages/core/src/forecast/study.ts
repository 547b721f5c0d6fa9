import type { Model } from '../model/schema.js';
import type { Start } from '../plant/start.js';

/** All that a replication needs, as plain data that can be posted to a worker. */
export interface Study {
  model: Model;
  start: Start;
  horizon: number;
  warmup: number;
  dayLength: number;
  cap: number;
  seed: number;
  replications: number;
  /** Roughly what one replication costs, in events. */
  cost: number;
}

/** Points on the curve of output. The middle one must be the middle of the horizon, so this is even. */
export const OUTPUT_POINTS = 30;
const MOST_PERIODS = 366;

/** The daily series: `count` periods of `daysEach` days, of which the last may be short. */
export function periodsOf({ horizon, dayLength }: Study): { days: number; daysEach: number; count: number } {
  const days = Math.ceil((horizon / dayLength) * (1 - 1e-12));
  const daysEach = Math.ceil(days / MOST_PERIODS);
  return { days, daysEach, count: Math.ceil(days / daysEach) };
}

/** Where each figure stands in a replication's row of samples. A run of figures is named by its first column. */
export class Columns {
  width = 0;
  readonly events = this.take(1);
  readonly operations = this.take(1);
  readonly flowTime = this.take(1);
  readonly waitingTime = this.take(1);
  readonly responseTime = this.take(1);
  readonly slowTasks = this.take(1);
  readonly slowShare = this.take(1);
  readonly busyDays = this.take(1);
  readonly makespan = this.take(1);
  /** Jobs that arrived less jobs that finished, in each half of the horizon; and the second half's arrivals. */
  readonly earlyGrowth = this.take(1);
  readonly lateGrowth = this.take(1);
  readonly lateArrivals = this.take(1);
  readonly output = this.take(OUTPUT_POINTS);
  readonly periodResponse: number;
  readonly utilization: number;
  readonly maxQueue: number;
  /** 1 for each machine in a deadlock's cycle. A shop with endless queues has no such columns. */
  readonly deadlocked: number | undefined;
  readonly finish: number;

  constructor(study: Study) {
    const { machines } = study.model;
    this.periodResponse = this.take(periodsOf(study).count);
    this.utilization = this.take(machines.length);
    this.maxQueue = this.take(machines.length);
    if (machines.some(({ queueLimit }) => queueLimit !== undefined))
      this.deadlocked = this.take(machines.length);
    this.finish = this.take(study.start.jobs.length);
  }

  private take(count: number): number {
    return (this.width += count) - count;
  }
}
