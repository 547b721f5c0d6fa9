import { clock } from '../kernel/event-list.js';
import type { DispatchRule } from '../model/schema.js';
import type { Plant } from './plant.js';
import { jobs } from './tables.js';

/** Orders the waiting jobs of one priority. Rules see mean durations, never the ones that will be drawn. */
export interface Rule {
  /** The lowest rank goes first. Infinity stands for no opinion, and goes last. */
  rank(plant: Plant, job: number): number;
  /** Whether ranks move as time passes, and so are found anew for every choice. */
  readonly changes: boolean;
}

/** First in, first out needs no rule: the longest wait settles whatever a rule leaves open. */
export const RULES: Readonly<Record<DispatchRule, Rule | null>> = {
  fifo: null,
  spt: { rank: duration, changes: false },
  edd: { rank: (plant, job) => plant.dueOf(job), changes: false },
  mwkr: { rank: (plant, job) => -workLeft(plant, job), changes: false },
  mor: { rank: (plant, job) => -plant.steps[jobs.step[job]].stepsAfter, changes: false },
  'critical-ratio': {
    rank: (plant, job) => (plant.dueOf(job) - clock.now) / Math.max(workLeft(plant, job), 1e-30),
    changes: true,
  },
};

function duration(plant: Plant, job: number): number {
  return plant.durations[jobs.operation[job]].mean;
}

function workLeft(plant: Plant, job: number): number {
  return duration(plant, job) + plant.steps[jobs.step[job]].workAfter;
}
