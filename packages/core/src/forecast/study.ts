import type { Period } from '../model/hours.js';
import type { Model } from '../model/schema.js';
import { AGV_FIGURES, Ledger } from '../plant/ledger.js';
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
  /** The most that will be run. */
  replications: number;
  /** The shift, day and week whose output is forecast, each with the time of its end. */
  targets: (Period & { time: number })[];
  /** Whether known jobs are followed to see where their time goes, and whether each of their steps is timed. */
  diary: boolean;
  schedule: boolean;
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
  readonly scrapped = this.take(1);
  readonly flowTime = this.take(1);
  readonly waitingTime = this.take(1);
  /** The same two, with the jobs that are still in the shop at their times so far. No delay can lower these. */
  readonly flowTimeOfAll = this.take(1);
  readonly waitingTimeOfAll = this.take(1);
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
  readonly completed = this.output + OUTPUT_POINTS - 1;
  readonly periodResponse: number;
  readonly utilization: number;
  readonly maxQueue: number;
  /** 1 for each machine in a deadlock's cycle. A shop with endless queues has no such columns. */
  readonly deadlocked: number | undefined;
  readonly operatorLoad: number;
  /** With robots on rails, for each machine: the parts that it made, and its robot's time on the way to it. */
  readonly parts: number | undefined;
  readonly travel: number | undefined;
  readonly agvs: number;
  /** For each material: its stock at the horizon, 1 if it had run short by then, and 1 if it ran out for good. */
  readonly stock: number;
  readonly shortage: number;
  readonly exhausted: number;
  /** Parts finished from the start to the end of each of the study's targets. */
  readonly target: number;
  readonly finish: number;
  readonly orderFinish: number;
  /** The start and end of each step ahead, in the ledger's layout. */
  readonly schedule: number;
  readonly ledger: Ledger;

  constructor(study: Study) {
    const { machines, operators, materials, agvs, orders } = study.model;
    this.ledger = new Ledger(study.model, study.start);
    this.periodResponse = this.take(periodsOf(study).count);
    this.utilization = this.take(machines.length);
    this.maxQueue = this.take(machines.length);
    if (machines.some(({ queueLimit }) => queueLimit !== undefined))
      this.deadlocked = this.take(machines.length);
    this.operatorLoad = this.take(operators.length);
    if (operators.some(({ rail }) => rail))
      [this.parts, this.travel] = [this.take(machines.length), this.take(machines.length)];
    this.agvs = this.take(AGV_FIGURES * agvs.length);
    this.stock = this.take(materials.length);
    this.shortage = this.take(materials.length);
    this.exhausted = this.take(materials.length);
    this.target = this.take(study.targets.length);
    this.finish = this.take(study.start.jobs.length);
    this.orderFinish = this.take(orders.length);
    this.schedule = this.take(study.schedule ? this.ledger.firstTime.at(-1)! : 0);
  }

  private take(count: number): number {
    return (this.width += count) - count;
  }
}
