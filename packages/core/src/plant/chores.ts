/** A full tray and a changeover are each a job of its own, on the machine that needs it. Neither counts as output. */
import { NONE } from '../kernel/tables.js';
import { join } from './cycle.js';
import { begin } from './loads.js';
import { noteQueueLength, occupy } from './machine.js';
import { want } from './operators.js';
import type { Plant } from './plant.js';
import { generateJob } from './releases.js';
import { operationOn } from './routing.js';
import { jobs, machines, operations, products, servers, steps } from './tables.js';

/** For a job that has finished a step, and has yet to leave its machine. */
export function fillTray(plant: Plant, job: number): void {
  const step = jobs.step[job];
  const { tray, trayStep, isChore } = plant.products[steps.product[step]];
  if (isChore) jobs.quantity[job] = 0;
  if (step !== trayStep) return;
  const transfer = operationOn(products.firstStep[tray], operations.machine[jobs.operation[job]]);
  const size = plant.products[tray].holds;
  for (plant.inTrays[tray] += jobs.quantity[job]; plant.inTrays[tray] >= size; plant.inTrays[tray] -= size) {
    plant.prompt = false;
    const full = generateJob(plant, tray, NONE);
    join(plant, full, transfer);
  }
}

/** Starts the changeover that a free machine needs before its next job, if it needs one. Returns whether it did. */
export function changeOver(plant: Plant, machine: number, next: number): boolean {
  const step = jobs.step[next];
  const { changeover } = plant.products[steps.product[step]];
  const family = servers.family[machines.idle[machine]];
  if (changeover === NONE || family === NONE || family === steps.family[step]) return false;
  const operation = operationOn(products.firstStep[changeover], machine);
  if (operation === NONE) return false;

  const job = generateJob(plant, changeover, NONE);
  jobs.operation[job] = operation;
  machines.jobs[machine]++;
  want(plant, machine, NONE);
  const server = occupy(machine, job);
  servers.family[server] = steps.family[step];
  begin(plant, server, NONE);
  noteQueueLength(machine);
  return true;
}
