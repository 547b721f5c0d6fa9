/** How jobs come into the shop: by a product's arrivals, by saturation, or from the starting state. */
import { addSlots, clock, moreDue, schedule } from '../kernel/event-list.js';
import { NONE } from '../kernel/tables.js';
import { refuse } from '../model/input-error.js';
import { LIMITS } from '../model/limits.js';
import { count } from '../model/wording.js';
import { mix, Stream } from '../random/stream.js';
import { enter, join } from './cycle.js';
import { draw } from './draw.js';
import type { KnownJob } from './known-jobs.js';
import { admit, takeStock } from './materials.js';
import type { Plant } from './plant.js';
import { jobs, machines, ODD_QUANTITY, operations, PART_DONE, products, steps } from './tables.js';
import { totals } from './totals.js';

/** Is pointed at whichever stream a release draws from. */
const stream = new Stream();

/** @inline */
export function onArrival(plant: Plant, product: number): void {
  const job = generateJob(plant, product);
  stream.seek(products.streamKey[product], products.streamPosition[product]);
  const gap = draw(plant, products.gap[product], stream);
  products.streamPosition[product] = stream.position;
  schedule(plant.firstProduct + product, clock.now + gap);
  if (moreDue()) plant.prompt = false;
  if (products.gated[product] === 1) admit(plant, job);
  else enter(plant, job);
}

/** Gives a free server a job of the next saturated product that has its raw stock. Returns whether one had. @flatten */
export function releaseSaturated(plant: Plant, machine: number): boolean {
  const { saturated } = plant.machines[machine];
  for (let tries = saturated.length; tries > 0; tries--) {
    const turn = machines.saturatedTurn[machine];
    machines.saturatedTurn[machine] = turn + 1 < saturated.length ? turn + 1 : 0;
    const product = steps.product[operations.step[saturated[turn]]];
    if (products.gated[product] === 1 && takeStock(plant, product, NONE)) continue;
    const job = generateJob(plant, product);
    join(plant, job, saturated[turn]);
    return true;
  }
  return false;
}

export function onPlannedRelease(plant: Plant): void {
  const job = knownJob(plant, plant.planned[plant.plannedReleased++]);
  plant.witness?.job('released', job, NONE);
  schedulePlanned(plant);
  plant.prompt = false;
  admit(plant, job);
}

export function schedulePlanned({ planned, plannedReleased, plannedSlot }: Plant): void {
  if (plannedReleased < planned.length) schedule(plannedSlot, planned[plannedReleased].released);
}

export function knownJob(plant: Plant, known: KnownJob): number {
  const job = blankJob(plant);
  jobs.known[job] = known.index;
  jobs.step[job] = known.step;
  jobs.operation[job] = known.operation;
  jobs.quantity[job] = known.quantity;
  const partDone = known.remainder !== null && known.status !== 'setup' && known.status !== 'moving';
  const odd = known.quantity !== products.quantity[steps.product[known.step]];
  jobs.unusual[job] = (partDone ? PART_DONE : 0) | (odd ? ODD_QUANTITY : 0);
  jobs.streamKey[job] = stream.open(plant.seed, plant.replication, known.purpose).word();
  jobs.priority[job] = known.priority;
  jobs.released[job] = known.released;
  jobs.joined[job] = known.since;
  return job;
}

/** @inline */
export function generateJob(plant: Plant, product: number): number {
  const job = blankJob(plant);
  jobs.known[job] = NONE;
  jobs.step[job] = products.firstStep[product];
  jobs.streamKey[job] = mix(++products.streamPosition[product], products.streamKey[product]);
  jobs.priority[job] = products.priority[product];
  jobs.quantity[job] = products.quantity[product];
  jobs.unusual[job] = 0;
  jobs.released[job] = jobs.joined[job] = clock.now;
  totals.arrivals++;
  plant.witness?.job('released', job, NONE);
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
  if (jobs.rows === plant.jobRows) {
    plant.tenant.use(jobs, (plant.jobRows += 256));
    if (plant.delays > 0)
      addSlots(plant.tenant, plant.firstJobSlot + jobs.rows, plant.firstJobSlot + plant.jobRows);
  }
  const job = (jobs.spare = jobs.rows++);
  jobs.next[job] = jobs.blocking[job] = jobs.mate[job] = NONE;
}
