import { cancel, clearEvents, schedule } from '../kernel/event-list.js';
import { NONE } from '../kernel/tables.js';
import { Remainder } from '../random/remainder.js';
import { purposeOf, Stream } from '../random/stream.js';
import { stop } from './breakdowns.js';
import { enter, hold, join, start } from './cycle.js';
import { free, occupy } from './machine.js';
import type { Plant, Witness } from './plant.js';
import { knownJob, schedulePlanned } from './releases.js';
import { route } from './routing.js';
import { jobs, machines, operations, products, queues, servers, steps, UNLIMITED } from './tables.js';
import { clearTotals } from './totals.js';

const DURATIONS = purposeOf('durations');

/** Puts the plant in its starting state, with the random numbers of one replication. */
export function restart(plant: Plant, seed: number, replication: number): void {
  plant.tenant.moveIn();
  plant.seed = seed;
  plant.replication = replication;
  plant.streamStart = new Stream().open(seed, replication, DURATIONS).word() >>> 3;
  empty(plant);

  for (const machine of plant.failing) {
    const { stream, purpose, between } = plant.machines[machine].failures!;
    const life = new Remainder(between, plant.start.machines[machine].workedSinceRepair);
    machines.failsAtWork[machine] = life.sample(stream.open(seed, replication, purpose));
    machines.armedFor[machine] = 0;
  }
  // What the starting state already says is no news to a witness.
  const { witness } = plant;
  plant.witness = null;
  placeJobsInService(plant);
  stopMachinesThatAreDown(plant);
  placeWaitingJobs(plant, witness);
  schedulePlanned(plant);

  plant.products.forEach(({ purpose, gap }, product) => {
    const stream = new Stream().open(seed, replication, purpose);
    if (gap)
      schedule(
        plant.firstProduct + product,
        new Remainder(gap, plant.start.sinceRelease[product]).sample(stream),
      );
    products.streamKey[product] = stream.key;
    products.streamPosition[product] = stream.position;
  });
}

function empty(plant: Plant): void {
  clearEvents();
  clearTotals();
  plant.finishes.fill(Infinity);
  plant.knownLeft = plant.finishable;
  plant.plannedReleased = plant.tickets = jobs.rows = 0;
  plant.awake = jobs.spare = NONE;
  plant.prompt = false;
  plant.moving.length = 0;

  for (let machine = 0; machine < plant.machines.length; machine++) {
    machines.jobs[machine] = machines.down[machine] = machines.busy[machine] = machines.awaited[machine] = 0;
    machines.awake[machine] = machines.saturatedTurn[machine] = machines.longestQueue[machine] = 0;
    machines.worked[machine] = 0;
    machines.armedFor[machine] = UNLIMITED;
    if (machines.ruled[machine] === 1) plant.machines[machine].waiting?.clear();
    machines.idle[machine] = NONE;
    if (plant.coupled) plant.wake(machine);
  }
  for (let server = plant.plannedSlot - 1; server >= plant.firstServer; server--)
    free(servers.machine[server], server);
  queues.length.fill(0, 0, plant.queueCount);
  queues.head.fill(NONE, 0, plant.queueCount);
  queues.ranked.fill(NONE, 0, plant.queueCount);
}

function placeJobsInService(plant: Plant): void {
  for (const known of plant.onFloor) {
    if (known.status !== 'processing') continue;
    const job = knownJob(plant, known);
    const machine = operations.machine[known.operation];
    jobs.operation[job] = known.operation;
    machines.jobs[machine]++;
    start(plant, machine, job);
    // It has been in service since it joined, not waiting.
    jobs.waited[job] = 0;
  }
}

function stopMachinesThatAreDown(plant: Plant): void {
  plant.start.machines.forEach(({ downFor }, machine) => {
    if (downFor === undefined) return;
    stop(plant, machine);
    // With no repair time in the model, it stays down.
    const { failures } = plant.machines[machine];
    if (!failures) return;
    cancel(failures.slot);
    schedule(failures.slot, new Remainder(failures.repair, downFor).sample(failures.stream));
  });
}

/** Places them by longest wait. Those that have no machine yet choose one, which is news to the witness. */
function placeWaitingJobs(plant: Plant, witness: Witness | null): void {
  const waiting = plant.onFloor.filter(({ status }) => status !== 'processing');
  // Those at a machine are counted ahead of their turn, so that every choice sees the floor as it is.
  for (const { operation } of waiting) if (operation !== NONE) machines.jobs[operations.machine[operation]]++;

  const entering: number[] = [];
  for (const known of waiting) {
    const { status, operation } = known;
    const job = knownJob(plant, known);
    plant.witness = operation === NONE ? witness : null;
    if (operation === NONE) {
      // A planned job has waited only if its first queue is full. Otherwise it enters now, behind the rest.
      if (status === 'planned' && route(known.step, NONE) !== NONE) entering.push(job);
      else enter(plant, job);
      continue;
    }
    const machine = operations.machine[operation];
    machines.jobs[machine]--;
    if (status === 'queued') {
      join(plant, job, operation);
    } else {
      jobs.operation[job] = operation;
      jobs.step[job] = steps.next[known.step];
      hold(plant, job, occupy(machine, job));
    }
  }
  plant.witness = witness;
  for (const job of entering) enter(plant, job);
}
