/** A batch is of jobs from one lane. It starts when it is full, or when one of its jobs has waited long enough. */
import { cancel, clock, schedule } from '../kernel/event-list.js';
import { NONE } from '../kernel/tables.js';
import { firstOf, isAhead, take } from './dispatch.js';
import { hasRoom } from './machine.js';
import type { Plant } from './plant.js';
import { jobsIn } from './queue.js';
import { jobs, machines, queues } from './tables.js';

/** The first job of the batch to start now. With none, it has the machine woken when one will be ready. @flatten */
export function nextBatch(plant: Plant, machine: number): number {
  const { lanes, batchSlot, spec } = plant.machines[machine];
  // No batch can fill while the machine has no room.
  const maxWait = hasRoom(machine) || machines.inbound[machine] > 0 ? spec.batch!.maxWait : 0;
  let best = NONE;
  let soonest = Infinity;
  for (const lane of lanes!) {
    const job = firstOf(plant, machine, lane);
    const ready =
      queues.length[lane] >= machines.batchSize[machine] ? clock.now : firstJoined(lane) + maxWait;
    if (ready > clock.now) soonest = Math.min(soonest, ready);
    else if (best === NONE || isAhead(plant, machine, job, best)) best = job;
  }
  cancel(batchSlot);
  if (best === NONE) schedule(batchSlot, soonest);
  return best;
}

function firstJoined(lane: number): number {
  if (queues.ranked[lane] === NONE) return jobs.joined[queues.head[lane]];
  if (queues.length[lane] === 1) return jobs.joined[queues.ranked[lane]];
  return jobsIn(lane).reduce((first, job) => Math.min(first, jobs.joined[job]), Infinity);
}

/** Takes as many more jobs from the first one's lane as fit. */
export function fillBatch(plant: Plant, machine: number, first: number): void {
  const lane = jobs.lane[first];
  for (
    let last = first, room = machines.batchSize[machine] - 1;
    room > 0 && queues.length[lane] > 0;
    room--
  ) {
    const job = firstOf(plant, machine, lane);
    take(plant, machine, job);
    jobs.waited[job] += clock.now - jobs.joined[job];
    last = jobs.mate[last] = job;
  }
}
