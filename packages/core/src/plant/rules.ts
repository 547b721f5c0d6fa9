/** How each dispatch rule ranks a job. Rules see mean durations, never the ones that will be drawn. */
import { clock } from '../kernel/event-list.js';
import { refuse } from '../model/input-error.js';
import { customRules, isBuiltIn, type DispatchRule, type WaitingJob } from '../model/rules.js';
import { shown } from '../model/wording.js';
import type { Layout } from './layout.js';
import type { Plant } from './plant.js';
import { setupFor } from './setups.js';
import { durations, jobs, operations, steps } from './tables.js';

/** Orders the waiting jobs of one priority. The lowest rank goes first; with no `rankOf`, that is the due date. */
export interface Rule {
  /** For a rule that goes by the operation alone: the rank of its jobs of this size. */
  rankOf?(layout: Layout, operation: number, quantity: number): number;
  /**
   * For a rule whose order changes with time: the rank now. Unless the rule `scans`, it must order the jobs of
   * one operation and size by due date, so that a choice need compare only the first job of each.
   */
  rankNow?(plant: Plant, job: number): number;
  scans?: boolean;
}

/** First in, first out needs no rule: the longest wait settles whatever a rule leaves open. */
const RULES: Readonly<Record<DispatchRule, Rule | null>> = {
  fifo: null,
  spt: { rankOf: duration },
  edd: {},
  mwkr: { rankOf: (layout, operation, quantity) => -workLeft(layout, operation, quantity) },
  mor: { rankOf: (layout, operation) => -layout.steps[operations.step[operation]].stepsAfter },
  'critical-ratio': {
    rankNow: (plant, job) =>
      (plant.dueOf(job) - clock.now) /
      Math.max(workLeft(plant, jobs.operation[job], jobs.quantity[job]), 1e-30),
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
  return { rankNow, scans: true };
}

function duration(layout: Layout, operation: number, quantity: number): number {
  const { inPieces } = layout.steps[operations.step[operation]];
  return inPieces ? layout.lawOf(operation, quantity).mean : durations.mean[operation];
}

function workLeft(layout: Layout, operation: number, quantity: number): number {
  const { lotWorkAfter, pieceWorkAfter } = layout.steps[operations.step[operation]];
  return duration(layout, operation, quantity) + lotWorkAfter + quantity * pieceWorkAfter;
}

function describe(plant: Plant, job: number): WaitingJob {
  const { spec, stepsAfter } = plant.steps[jobs.step[job]];
  const machine = operations.machine[jobs.operation[job]];
  return {
    id: jobs.known[job] < 0 ? undefined : plant.start.jobs[jobs.known[job]].id,
    product: plant.products[steps.product[jobs.step[job]]].id,
    step: spec.id,
    machine: plant.machines[machine].id,
    quantity: jobs.quantity[job],
    waited: clock.now - jobs.joined[job],
    age: clock.now - jobs.released[job],
    dueIn: plant.dueOf(job) - clock.now,
    duration: duration(plant, jobs.operation[job], jobs.quantity[job]),
    setup: durations.mean[setupFor(plant, machine, job)] ?? 0,
    workLeft: workLeft(plant, jobs.operation[job], jobs.quantity[job]),
    stepsLeft: stepsAfter + 1,
  };
}
