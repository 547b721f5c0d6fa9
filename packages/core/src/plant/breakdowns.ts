/**
 * Failures, which fall due by working time, and repairs.
 *
 * The failure event is set as if the servers now busy stayed so, and is moved only when more become busy.
 * So it may come early, and is then set again; in return a job's start or finish rarely touches it.
 */
import { cancel, clock, schedule } from '../kernel/event-list.js';
import { countWork } from './machine.js';
import type { Plant } from './plant.js';
import { setStopped } from './stops.js';
import { DOWN, machines, UNLIMITED } from './tables.js';

/** Working time below this share of the clock's reading is rounding. */
const ROUNDING = 1e-12;

/** `headroom` allows for that many times the servers now busy, so that a machine which is filling up is seldom armed. */
export function armFailure(plant: Plant, machine: number, headroom = 1): void {
  const { slot } = plant.machines[machine].failures!;
  const busy = Math.min(headroom * machines.busy[machine], machines.servers[machine]);
  machines.armedFor[machine] = busy;
  cancel(slot);
  countWork(machine);
  if (busy > 0) schedule(slot, clock.now + Math.max(0, lifeLeft(machine)) / busy);
}

export function onFailureEvent(plant: Plant, machine: number): void {
  const { slot, stream, between, repair } = plant.machines[machine].failures!;
  countWork(machine);
  if (machines.stopped[machine] & DOWN) {
    plant.witness?.machine?.('up', machine);
    setStopped(plant, machine, DOWN, false);
    machines.failsAtWork[machine] = machines.worked[machine] + between.sample(stream);
    armFailure(plant, machine);
  } else if (lifeLeft(machine) > ROUNDING * clock.now * machines.servers[machine]) {
    armFailure(plant, machine);
  } else {
    // Until the repair ends, the slot is the repair's.
    machines.armedFor[machine] = UNLIMITED;
    plant.witness?.machine?.('down', machine);
    setStopped(plant, machine, DOWN, true);
    schedule(slot, clock.now + repair.sample(stream));
  }
}

function lifeLeft(machine: number): number {
  return machines.failsAtWork[machine] - machines.worked[machine];
}
