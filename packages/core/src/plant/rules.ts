/** How each dispatch rule ranks a job. Rules see mean durations, never the ones that will be drawn. */
import { clock } from '../kernel/event-list.js';
import { refuse } from '../model/input-error.js';
import { customRules, isBuiltIn, type DispatchRule, type WaitingJob } from '../model/rules.js';
import { shown } from '../model/wording.js';
import type { Plant } from './plant.js';
import { setupFor } from './setups.js';
import { jobs, operations } from './tables.js';

/** Orders the waiting jobs of one priority. */
export interface Rule {
  /** The lowest rank goes first. Infinity stands for no opinion, and goes last. */
  rank(plant: Plant, job: number): number;
  /**
   * For a rule whose order changes with time: the rank now. Unless the rule `scans`, it must order the jobs of
   * one operation as `rank` does, so that a choice need compare only the first job of each.
   */
  rankNow?(plant: Plant, job: number): number;
  scans?: boolean;
}

/** First in, first out needs no rule: the longest wait settles whatever a rule leaves open. */
const RULES: Readonly<Record<DispatchRule, Rule | null>> = {
  fifo: null,
  spt: { rank: duration },
  edd: { rank: (plant, job) => plant.dueOf(job) },
  mwkr: { rank: (plant, job) => -workLeft(plant, job) },
  mor: { rank: (plant, job) => -plant.steps[jobs.step[job]].stepsAfter },
  'critical-ratio': {
    rank: (plant, job) => plant.dueOf(job),
    rankNow: (plant, job) => (plant.dueOf(job) - clock.now) / Math.max(workLeft(plant, job), 1e-30),
  },
};

export function ruleNamed(name: string): Rule | null {
  if (isBuiltIn(name)) return RULES[name];
  const custom = customRules.get(name)!;
  const rankNow = (plant: Plant, job: number): number => {
    const rank: unknown = custom(describe(plant, job));
    if (typeof rank === 'number' && !Number.isNaN(rank)) return rank;
    refuse(
      'model',
      '',
      `the rule ${shown(name)} gave ${shown(rank)} as a job's rank. It must give a number.`,
    );
  };
  return { rank: () => Infinity, rankNow, scans: true };
}

function duration(plant: Plant, job: number): number {
  const operation = jobs.operation[job];
  return (jobs.unusual[job] === 0 ? plant.durations[operation] : plant.lawOf(operation, jobs.quantity[job]))
    .mean;
}

function workLeft(plant: Plant, job: number): number {
  const { lotWorkAfter, pieceWorkAfter } = plant.steps[jobs.step[job]];
  return duration(plant, job) + lotWorkAfter + jobs.quantity[job] * pieceWorkAfter;
}

function describe(plant: Plant, job: number): WaitingJob {
  const { spec, product, stepsAfter } = plant.steps[jobs.step[job]];
  const machine = operations.machine[jobs.operation[job]];
  return {
    id: jobs.known[job] < 0 ? undefined : plant.start.jobs[jobs.known[job]].id,
    product: plant.products[product].id,
    step: spec.id,
    machine: plant.machines[machine].id,
    quantity: jobs.quantity[job],
    waited: clock.now - jobs.joined[job],
    age: clock.now - jobs.released[job],
    dueIn: plant.dueOf(job) - clock.now,
    duration: duration(plant, job),
    setup: setupFor(plant, machine, job)?.mean ?? 0,
    workLeft: workLeft(plant, job),
    stepsLeft: stepsAfter + 1,
  };
}
