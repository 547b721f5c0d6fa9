/** The layout of the sums that are kept over all replications: where machines' and jobs' time goes. */
import type { Model, StepSpec } from '../model/schema.js';
import type { Start } from './start.js';

/** What keeps a machine from working when it has work. */
export const HINDRANCES = ['operator', 'repair', 'plannedStop', 'offShift'] as const;
export const SHARES = ['processing', 'setup', 'blocked', 'idle', ...HINDRANCES] as const;
/** What a job's time goes on, besides the queues. */
export const CAUSES = [
  ...HINDRANCES,
  'processing',
  'setup',
  'blocked',
  'transport',
  'outside',
  'material',
  'unreleased',
] as const;

/** An AGV's time on calls, the part of that spent behind other AGVs, and the loads that it has delivered. */
export const AGV_FIGURES = 3;

/** A step has an operation for each machine, and a wait has one with none. */
export function operationCount({ on }: StepSpec): number {
  return Math.max(1, Object.keys(on).length);
}

/**
 * The `SHARES` of each machine come first. Each known job then has its `CAUSES`, its time in the queue of each
 * operation of its route, and how often it first took a step by each.
 */
export class Ledger {
  /** Where each job's sums begin, and then where they all end. */
  readonly firstSum: number[];
  /** Likewise for the start and end of each step that a job has ahead of it, which are sampled, not summed. */
  readonly firstTime: number[] = [0];

  constructor({ machines, products }: Model, { jobs }: Start) {
    const operations = products.map(({ route }) =>
      route.reduce((sum, step) => sum + operationCount(step), 0),
    );
    this.firstSum = [machines.length * SHARES.length];
    jobs.forEach(({ product, next }, j) => {
      this.firstSum.push(this.firstSum[j] + CAUSES.length + 2 * operations[product]);
      this.firstTime.push(this.firstTime[j] + 2 * (products[product].route.length - next));
    });
  }

  /** Where the job's counts of operations taken begin, after its times. */
  firstVisit(job: number): number {
    return (this.firstSum[job] + CAUSES.length + this.firstSum[job + 1]) / 2;
  }

  get size(): number {
    return this.firstSum.at(-1)!;
  }
}
