/** How jobs come into the shop: by a product's arrivals, by saturation, for an order, or from the starting state. */
import { addSlots, clock, moreDue, schedule } from '../kernel/event-list.js';
import { NONE } from '../kernel/tables.js';
import { refuse } from '../model/input-error.js';
import { LIMITS } from '../model/limits.js';
import { count } from '../model/wording.js';
import { mix, Stream } from '../random/stream.js';
import { enter, send } from './cycle.js';
import { draw } from './draw.js';
import type { KnownJob } from './known-jobs.js';
import { admit, takeStock } from './materials.js';
import type { Plant } from './plant.js';
import { HAULED, jobs, machines, ODD_QUANTITY, operations, PART_DONE, products, steps } from './tables.js';
import { totals } from './totals.js';

/** Is pointed at whichever stream a release draws from. */
const stream = new Stream();

/** @inline */
export function onArrival(plant: Plant, product: number): void {
  const job = generateJob(plant, product, NONE);
  stream.seek(products.streamKey[product], products.streamPosition[product]);
  const gap = draw(plant, products.gap[product], stream);
  products.streamPosition[product] = stream.position;
  schedule(plant.firstProduct + product, clock.now + gap);
  if (moreDue()) plant.prompt = false;
  if (products.gated[product] === 1) admit(plant, job);
  else enter(plant, job);
}

/** Sends the machine a job of the most urgent order, or else of the next saturated product. Returns whether it did. */
export function releasePulled(plant: Plant, machine: number): boolean {
  return (plant.orders !== null && releaseOrdered(plant, machine)) || releaseSaturated(plant, machine);
}

function releaseOrdered(plant: Plant, machine: number): boolean {
  const orders = plant.orders!;
  let order = NONE;
  let operation = NONE;
  for (const first of plant.machines[machine].ordered) {
    const next = orders.nextFor(steps.product[operations.step[first]]);
    if (orders.goesBefore(next, order)) [order, operation] = [next, first];
  }
  if (order === NONE || !release(plant, operation, order)) return false;
  orders.noteReleased(order);
  return true;
}

function releaseSaturated(plant: Plant, machine: number): boolean {
  const { saturated } = plant.machines[machine];
  for (let tries = saturated.length; tries > 0; tries--) {
    const turn = machines.saturatedTurn[machine];
    machines.saturatedTurn[machine] = turn + 1 < saturated.length ? turn + 1 : 0;
    if (release(plant, saturated[turn], NONE)) return true;
  }
  return false;
}

/** Returns whether the job had its raw stock. @flatten */
function release(plant: Plant, operation: number, order: number): boolean {
  const product = steps.product[operations.step[operation]];
  if (products.gated[product] === 1 && takeStock(plant, product, NONE)) return false;
  const job = generateJob(plant, product, order);
  send(plant, job, operation);
  return true;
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
  jobs.order[job] = known.order;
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
  const hasArrived = known.operation !== NONE && known.status !== 'moving' && known.status !== 'blocked';
  if (!known.stuckHere || (!hasArrived && steps.delay[known.step] === HAULED))
    plant.fleet?.announce(hasArrived ? steps.next[known.step] : known.next);
  return job;
}

/** @inline */
export function generateJob(plant: Plant, product: number, order: number): number {
  const job = blankJob(plant);
  jobs.known[job] = NONE;
  jobs.order[job] = order;
  jobs.step[job] = products.firstStep[product];
  jobs.streamKey[job] = mix(++products.streamPosition[product], products.streamKey[product]);
  jobs.priority[job] = products.priority[product];
  jobs.quantity[job] = products.quantity[product];
  jobs.unusual[job] = 0;
  jobs.released[job] = jobs.joined[job] = clock.now;
  totals.arrivals++;
  plant.fleet?.announce(jobs.step[job]);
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
