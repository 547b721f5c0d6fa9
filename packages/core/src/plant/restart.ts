import { clearEvents, schedule } from '../kernel/event-list.js';
import { NONE } from '../kernel/tables.js';
import { purposeOf, Stream } from '../random/stream.js';
import { clearAccounts } from './accounts.js';
import { free } from './machine.js';
import { placeJobs } from './place-jobs.js';
import type { Plant } from './plant.js';
import { schedulePlanned } from './releases.js';
import { onTimetable, setStopped } from './stops.js';
import {
  DOWN,
  jobs,
  machines,
  operations,
  operators,
  products,
  queues,
  servers,
  UNLIMITED,
} from './tables.js';
import { clearTotals } from './totals.js';

const DURATIONS = purposeOf('durations');

/** Puts the plant in its starting state, with the random numbers of one replication. */
export function restart(plant: Plant, seed: number, replication: number): void {
  plant.tenant.moveIn();
  plant.seed = seed;
  plant.replication = replication;
  const stream = new Stream();
  plant.streamStart = stream.open(seed, replication, DURATIONS).word() >>> 3;
  empty(plant);

  plant.retelling = true;
  for (const timetable of plant.timetables) {
    timetable.next = 0;
    if (timetable.nextTime === 0) onTimetable(plant, timetable);
  }
  for (let machine = 0; machine < plant.machines.length; machine++) restartMachine(plant, machine);
  for (const stock of plant.stocks) stock.restart(seed, replication);
  plant.fleet?.restart();
  placeJobs(plant);
  plant.fleet?.setOut();
  schedulePlanned(plant);

  plant.products.forEach(({ purpose }, product) => {
    stream.open(seed, replication, purpose);
    const first = plant.firstArrivals[product];
    if (first) schedule(plant.firstProduct + product, first.sample(stream));
    products.streamKey[product] = stream.key;
    products.streamPosition[product] = stream.position;
  });
}

function empty(plant: Plant): void {
  clearEvents();
  clearTotals();
  clearAccounts(plant.machines.length);
  plant.finishes.fill(Infinity);
  if (plant.hasChores) plant.inTrays = [...plant.start.inTrays];
  plant.knownLeft = plant.finishable + (plant.orders?.restart() ?? 0);
  plant.plannedReleased = plant.tickets = jobs.rows = 0;
  plant.awake = jobs.spare = NONE;
  plant.prompt = false;
  plant.leavers.length = plant.stirred.length = 0;
  for (const skill of plant.skills) [skill.wanting.length, skill.stirred] = [0, false];

  for (let machine = 0; machine < plant.machines.length; machine++) {
    machines.jobs[machine] =
      machines.inbound[machine] =
      machines.stopped[machine] =
      machines.awaited[machine] =
        0;
    machines.busy[machine] = machines.paused[machine] = machines.blocked[machine] = 0;
    machines.awake[machine] = machines.saturatedTurn[machine] = machines.longestQueue[machine] = 0;
    machines.worked[machine] = machines.setupTime[machine] = machines.travelTime[machine] = 0;
    machines.armedFor[machine] = UNLIMITED;
    machines.idle[machine] = machines.wantsFor[machine] = NONE;
  }
  for (let server = plant.plannedSlot - 1; server >= plant.firstServer; server--) {
    servers.holding[server] = servers.settingUp[server] = 0;
    servers.workLeft[server] = servers.family[server] = servers.operator[server] = NONE;
    free(servers.machine[server], server);
  }
  for (let operator = 0; operator < plant.skillsByOperator.length; operator++) {
    operators.away[operator] = operators.worked[operator] = 0;
    operators.server[operator] = NONE;
    operators.x[operator] = plant.start.robotsAt[operator];
  }
  for (const machine of plant.sources) plant.wake(machine);
  if (plant.hasRails) operations.done.fill(0, 0, plant.operationCount);
  queues.length.fill(0, 0, plant.queueCount);
  queues.head.fill(NONE, 0, plant.queueCount);
  queues.ranked.fill(NONE, 0, plant.queueCount);
}

function restartMachine(plant: Plant, machine: number): void {
  const { failures, lanes } = plant.machines[machine];
  const { downFor, setUpFor } = plant.start.machines[machine];
  if (lanes) lanes.length = 0;
  for (let i = 0; i < setUpFor.length; i++)
    servers.family[machines.firstServer[machine] + i] = plant.catalogue.families.get(setUpFor[i])!;
  if (downFor !== undefined) setStopped(plant, machine, DOWN, true);
  // With no repair time in the model, a machine that is down stays down.
  if (!failures) return;
  const { slot, stream, purpose, firstLife, firstRepair } = failures;
  machines.failsAtWork[machine] = firstLife.sample(stream.open(plant.seed, plant.replication, purpose));
  if (firstRepair) schedule(slot, firstRepair.sample(stream));
  else machines.armedFor[machine] = 0;
}
