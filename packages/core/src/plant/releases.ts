/** How jobs come into the shop: by a product's arrivals, by saturation, or from the starting state. */
import { clock, moreDue, schedule } from '../kernel/event-list.js';
import { NONE } from '../kernel/tables.js';
import { refuse } from '../model/input-error.js';
import { LIMITS } from '../model/limits.js';
import { count } from '../model/wording.js';
import { Stream } from '../random/stream.js';
import { enter, join } from './cycle.js';
import { draw } from './draw.js';
import type { KnownJob } from './known-jobs.js';
import type { Product } from './layout.js';
import type { Plant } from './plant.js';
import { jobs, machines, operations } from './tables.js';
import { totals } from './totals.js';

const scratchStream = new Stream();

/** @inline */
export function onArrival(plant: Plant, slot: number): void {
  const source = slot - plant.plannedSlot - 1;
  const product = plant.arriving[source];
  const gap = draw(plant, plant.firstGap + source, product.stream);
  schedule(slot, clock.now + gap);
  if (moreDue()) plant.prompt = false;
  const job = generateJob(plant, product);
  enter(plant, job);
}

/** Gives a free server a job of the saturated product whose turn it is. */
export function releaseSaturated(plant: Plant, machine: number): void {
  const { saturated } = plant.machines[machine];
  const turn = machines.saturatedTurn[machine];
  machines.saturatedTurn[machine] = turn + 1 < saturated.length ? turn + 1 : 0;
  const { product } = plant.steps[operations.step[saturated[turn]]];
  join(plant, generateJob(plant, product), saturated[turn]);
}

export function onPlannedRelease(plant: Plant): void {
  const known = plant.planned[plant.plannedReleased++];
  const job = knownJob(plant, known);
  jobs.joined[job] = known.released;
  // One released before the start is on record already, and has been waiting outside.
  if (known.released >= 0) plant.witness?.job('released', job);
  schedulePlanned(plant);
  plant.prompt = false;
  enter(plant, job);
}

export function schedulePlanned({ planned, plannedReleased, plannedSlot }: Plant): void {
  if (plannedReleased < planned.length) schedule(plannedSlot, Math.max(0, planned[plannedReleased].released));
}

export function knownJob(plant: Plant, known: KnownJob): number {
  const job = blankJob(plant);
  jobs.known[job] = known.index;
  jobs.step[job] = known.step;
  jobs.streamKey[job] = scratchStream.open(plant.seed, plant.replication, known.purpose).word();
  jobs.priority[job] = known.priority;
  jobs.released[job] = known.released;
  jobs.joined[job] = known.since;
  return job;
}

/** @inline */
function generateJob(plant: Plant, product: Product): number {
  const job = blankJob(plant);
  jobs.known[job] = NONE;
  jobs.step[job] = product.firstStep;
  jobs.streamKey[job] = product.stream.word();
  jobs.priority[job] = product.priority;
  jobs.released[job] = jobs.joined[job] = clock.now;
  totals.arrivals++;
  plant.witness?.job('released', job);
  return job;
}

/** @inline */
function blankJob(plant: Plant): number {
  if (jobs.spare === NONE) addSpare(plant);
  const job = jobs.spare;
  jobs.spare = jobs.next[job];
  jobs.waited[job] = 0;
  return job;
}

function addSpare(plant: Plant): void {
  if (jobs.rows === LIMITS.jobsInShop) {
    const overload = `the shop is overloaded: the jobs waiting in it passed the limit of ${count(LIMITS.jobsInShop)}.`;
    refuse('model', '', `${overload} Shorten the horizon, slow the arrivals, or add capacity.`);
  }
  if (jobs.rows === plant.jobRows) plant.tenant.use(jobs, (plant.jobRows += 256));
  const job = (jobs.spare = jobs.rows++);
  jobs.next[job] = jobs.blocking[job] = NONE;
}
