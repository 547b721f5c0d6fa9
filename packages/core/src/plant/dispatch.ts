/** The queue of a machine that is more than a line: ranked by priority or a rule, or split into lanes. */
import { NONE } from '../kernel/tables.js';
import type { Plant } from './plant.js';
import { dequeue, enqueue, firstIn, goesBefore, joinLine, leaveLine, removeFrom } from './queue.js';
import { jobs, ODD_QUANTITY, operations, queues } from './tables.js';

/** @flatten */
export function joinByRule(plant: Plant, machine: number, job: number): void {
  const operation = jobs.operation[job];
  const { rule, lanes, scans, lanesByQuantity } = plant.machines[machine];
  let lane = operations.lane[operation];
  if (lanesByQuantity && (jobs.unusual[job] & ODD_QUANTITY) !== 0)
    lane = plant.oddLane(operation, jobs.quantity[job]) | 0;
  let rank = operations.rank[operation];
  if (Number.isNaN(rank)) rank = plant.dueOf(job);
  else if (jobs.unusual[job] !== 0 && rule !== null)
    rank = +rule.rankOf!(plant, operation, jobs.quantity[job]);
  if (scans) {
    jobs.ticket[job] = plant.tickets++;
    joinLine(lane, job);
  } else {
    enqueue(lane, job, rank, plant.tickets++);
  }
  if (lanes === null) return;
  jobs.lane[job] = lane;
  if (queues.length[lane] === 1) lanes.push(lane);
  queues.length[machine]++;
}

/** The job to serve next at a machine whose lanes are not all empty. @flatten */
export function nextInLanes(plant: Plant, machine: number): number {
  const lanes = plant.machines[machine].lanes!;
  let best = firstOf(plant, machine, lanes[0]);
  for (let i = 1; i < lanes.length; i++) {
    const job = firstOf(plant, machine, lanes[i]);
    if (isAhead(plant, machine, job, best)) best = job;
  }
  return best;
}

/** @flatten */
export function firstOf(plant: Plant, machine: number, lane: number): number {
  const { rule, scans } = plant.machines[machine];
  if (!scans || queues.length[lane] === 1) return firstIn(lane);
  let best = NONE;
  let bestRank = Infinity;
  for (let job = queues.head[lane]; job !== NONE; job = jobs.next[job]) {
    const rank = rule!.rankNow!(plant, job);
    if (best !== NONE && !goesBefore(job, rank, best, bestRank)) continue;
    best = job;
    bestRank = rank;
  }
  return best;
}

/** Compares the first jobs of two lanes. */
export function isAhead(plant: Plant, machine: number, job: number, other: number): boolean {
  const { rule } = plant.machines[machine];
  if (!rule?.rankNow) return goesBefore(job, jobs.rank[job], other, jobs.rank[other]);
  return goesBefore(job, rule.rankNow(plant, job), other, rule.rankNow(plant, other));
}

/** Takes the first job of a lane out of it. @flatten */
export function take(plant: Plant, machine: number, job: number): void {
  const { lanes, scans } = plant.machines[machine];
  const lane = jobs.lane[job];
  if (scans) leaveLine(lane, job);
  else dequeue(lane);
  queues.length[machine]--;
  if (queues.length[lane] > 0) return;
  removeFrom(lanes!, lane);
}

export function takeFromLanes(plant: Plant, machine: number): number {
  const job = nextInLanes(plant, machine);
  take(plant, machine, job);
  return job;
}
