import { clock } from '../kernel/event-list.js';
import { NONE } from '../kernel/tables.js';
import type { DispatchRule } from '../model/schema.js';
import type { Plant } from './plant.js';
import { dequeue, enqueue, firstIn, goesBefore } from './queue.js';
import { jobs, queues } from './tables.js';

/** Orders the waiting jobs of one priority. Rules see mean durations, never the ones that will be drawn. */
export interface Rule {
  /** The lowest rank goes first. Infinity stands for no opinion, and goes last. */
  rank(plant: Plant, job: number): number;
  /**
   * For a rule whose order changes with time: the rank now. It must order the jobs of one operation as `rank`
   * does, so that a choice need compare only the first job of each.
   */
  rankNow?(plant: Plant, job: number): number;
}

/** First in, first out needs no rule: the longest wait settles whatever a rule leaves open. */
export const RULES: Readonly<Record<DispatchRule, Rule | null>> = {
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

function duration(plant: Plant, job: number): number {
  return plant.durations[jobs.operation[job]].mean;
}

function workLeft(plant: Plant, job: number): number {
  return duration(plant, job) + plant.steps[jobs.step[job]].workAfter;
}

/** Queues a job that has a priority, or whose machine has a rule. */
export function joinByRule(plant: Plant, machine: number, job: number): void {
  const { rule, waiting } = plant.machines[machine];
  const rank = rule?.rank(plant, job) ?? Infinity;
  enqueue(waiting ? plant.waitingFor(jobs.operation[job]) : machine, job, rank, plant.tickets++);
  if (!waiting) return;
  waiting.add(jobs.operation[job]);
  queues.length[machine]++;
}

/** Takes the next job of a machine that has a rule. */
export function takeByRule(plant: Plant, machine: number): number {
  const { rule, waiting } = plant.machines[machine];
  if (!waiting) return dequeue(machine);
  let best = NONE;
  let bestRank = Infinity;
  for (const operation of waiting) {
    const job = firstIn(plant.waitingFor(operation));
    const rank = rule!.rankNow!(plant, job);
    if (best !== NONE && !goesBefore(job, rank, best, bestRank)) continue;
    best = job;
    bestRank = rank;
  }
  const queue = plant.waitingFor(jobs.operation[best]);
  if (queues.length[queue] === 1) waiting.delete(jobs.operation[best]);
  queues.length[machine]--;
  return dequeue(queue);
}
