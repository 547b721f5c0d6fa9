/** A tray that is full is a job of its own, on the machine that filled it. It counts as no output. */
import { NONE } from '../kernel/tables.js';
import { join } from './cycle.js';
import type { Plant } from './plant.js';
import { generateJob } from './releases.js';
import { operationsOf } from './routing.js';
import { jobs, operations, products, steps } from './tables.js';

/** For a job that has finished its last step, and has yet to leave its machine. */
export function fillTray(plant: Plant, job: number): void {
  const { tray, holds } = plant.products[steps.product[jobs.step[job]]];
  if (holds > 0) jobs.quantity[job] = 0;
  if (tray === NONE) return;
  const machine = operations.machine[jobs.operation[job]];
  const size = plant.products[tray].holds;
  for (plant.inTrays[tray] += jobs.quantity[job]; plant.inTrays[tray] >= size; plant.inTrays[tray] -= size) {
    const transfer = operationsOf(products.firstStep[tray]).find(
      (row) => operations.machine[row] === machine,
    )!;
    plant.prompt = false;
    const full = generateJob(plant, tray);
    join(plant, full, transfer);
  }
}
