/** Time that a job spends on no machine: a journey to one, or a step that is a wait. Each job has a slot for it. */
import { clock, schedule } from '../kernel/event-list.js';
import { NONE } from '../kernel/tables.js';
import { enter, join } from './cycle.js';
import { draw, drawWork, FOR_TRANSPORT, streamOf } from './draw.js';
import { finishStep } from './outcomes.js';
import type { Plant } from './plant.js';
import { HAULED, jobs, machines, operations, steps } from './tables.js';

/** @flatten */
export function beginDelay(plant: Plant, job: number, operation: number): void {
  const step = jobs.step[job];
  jobs.operation[job] = operation;
  if (steps.delay[step] === HAULED) return plant.fleet!.receive(job);
  let duration: number;
  if (operations.machine[operation] === NONE) {
    duration = drawWork(plant, job);
  } else {
    const stream = streamOf(plant, job, step, FOR_TRANSPORT);
    duration = draw(plant, steps.delay[step], stream);
  }
  delay(plant, job, duration);
}

/** @inline */
export function delay(plant: Plant, job: number, duration: number): void {
  const machine = operations.machine[jobs.operation[job]];
  schedule(plant.firstJobSlot + job, clock.now + duration);
  plant.witness?.job(machine === NONE ? 'started' : 'moving', job, NONE);
  if (machine !== NONE) expect(machine);
}

/** A job that is on its way holds its place at the machine, so that a journey adds nothing to a limited queue. @inline */
export function expect(machine: number): void {
  machines.jobs[machine]++;
  machines.inbound[machine]++;
}

/** @flatten */
export function onDelayEnd(plant: Plant, job: number): void {
  if (operations.machine[jobs.operation[job]] === NONE) endWait(plant, job);
  else arrive(plant, job);
}

/** @inline */
export function arrive(plant: Plant, job: number): void {
  const operation = jobs.operation[job];
  const machine = operations.machine[operation];
  machines.jobs[machine]--;
  machines.inbound[machine]--;
  jobs.joined[job] = clock.now;
  join(plant, job, operation);
}

function endWait(plant: Plant, job: number): void {
  if (finishStep(plant, job) !== NONE) enter(plant, job);
}
