/** The queue of a machine that is more than a line: ranked by priority or a rule, or split into lanes. */
import { NONE } from '../kernel/tables.js';
import type { Plant } from './plant.js';
import { dequeue, enqueue, firstIn, goesBefore, joinLine, leaveLine } from './queue.js';
import { jobs, operations, queues } from './tables.js';

export function joinByRule(plant: Plant, machine: number, job: number): void {
  const { rule, lanes, scans } = plant.machines[machine];
  const lane = operations.lane[jobs.operation[job]];
  if (scans) {
    jobs.ticket[job] = plant.tickets++;
    joinLine(lane, job);
  } else {
    enqueue(lane, job, rule === null ? Infinity : rule.rank(plant, job), plant.tickets++);
  }
  if (lanes === null) return;
  if (queues.length[lane] === 1) lanes.push(lane);
  queues.length[machine]++;
}

/** The job to serve next at a machine whose queue is not empty. */
export function nextByRule(plant: Plant, machine: number): number {
  const { lanes } = plant.machines[machine];
  if (lanes === null) return firstIn(machine);
  let best = firstOf(plant, machine, lanes[0]);
  for (let i = 1; i < lanes.length; i++) {
    const job = firstOf(plant, machine, lanes[i]);
    if (isAhead(plant, machine, job, best)) best = job;
  }
  return best;
}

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

/** Takes the first job of a lane out of it. */
export function take(plant: Plant, machine: number, job: number): void {
  const { lanes, scans } = plant.machines[machine];
  const lane = operations.lane[jobs.operation[job]];
  if (scans) leaveLine(lane, job);
  else dequeue(lane);
  if (lanes === null) return;
  queues.length[machine]--;
  if (queues.length[lane] > 0) return;
  lanes[lanes.indexOf(lane)] = lanes[lanes.length - 1];
  lanes.pop();
}

export function takeByRule(plant: Plant, machine: number): number {
  if (plant.machines[machine].lanes === null) return dequeue(machine);
  const job = nextByRule(plant, machine);
  take(plant, machine, job);
  return job;
}
