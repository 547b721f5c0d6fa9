/**
 * Failures, which fall due by working time, and repairs.
 *
 * The failure event is set as if the servers now busy stayed so, and is moved only when more become busy.
 * So it may come early, and is then set again; in return a job's start or finish rarely touches it.
 */
import { cancel, clock, schedule, timeOf } from '../kernel/event-list.js';
import { countWork, forEachInService } from './machine.js';
import type { Plant } from './plant.js';
import { machines, servers, UNLIMITED } from './tables.js';

/** Working time below this share of the clock's reading is rounding. */
const ROUNDING = 1e-12;

/** `headroom` allows for that many times the servers now busy, so that a machine which is filling up is seldom armed. */
export function armFailure(plant: Plant, machine: number, headroom = 1): void {
  const { slot } = plant.machines[machine].failures!;
  const busy = Math.min(headroom * machines.busy[machine], machines.servers[machine]);
  machines.armedFor[machine] = busy;
  cancel(slot);
  countWork(machine, clock.now);
  if (busy > 0) schedule(slot, clock.now + Math.max(0, lifeLeft(machine)) / busy);
}

export function onFailureEvent(plant: Plant, machine: number): void {
  const { slot, stream, between, repair } = plant.machines[machine].failures!;
  countWork(machine, clock.now);
  if (machines.down[machine] !== 0) {
    resume(plant, machine);
    machines.failsAtWork[machine] = machines.worked[machine] + between.sample(stream);
    armFailure(plant, machine);
  } else if (lifeLeft(machine) > ROUNDING * clock.now * machines.servers[machine]) {
    armFailure(plant, machine);
  } else {
    stop(plant, machine);
    schedule(slot, clock.now + repair.sample(stream));
  }
}

/** Takes the machine down. Its jobs stay, and keep the work that they still need; one that needs none finishes. */
export function stop(plant: Plant, machine: number): void {
  machines.down[machine] = UNLIMITED;
  forEachInService(machine, (server) => {
    servers.workLeft[server] = timeOf(server) - clock.now;
    if (servers.workLeft[server] > 0) cancel(server);
  });
  plant.wake(machine);
  plant.witness?.machine('down', machine);
}

function resume(plant: Plant, machine: number): void {
  machines.down[machine] = 0;
  forEachInService(machine, (server) => {
    servers.workingSince[server] = clock.now;
    if (servers.workLeft[server] > 0) schedule(server, clock.now + servers.workLeft[server]);
  });
  plant.wake(machine);
  plant.witness?.machine('up', machine);
}

function lifeLeft(machine: number): number {
  return machines.failsAtWork[machine] - machines.worked[machine];
}
