/** Which machine a job goes to: the least crowded that has room. */
import { NONE } from '../kernel/tables.js';
import { hasRoom } from './machine.js';
import { machines, operations, steps, UNLIMITED } from './tables.js';

/**
 * The operation with the fewest jobs per server, among the machines that are least stopped; `NONE` if those are
 * all full. A job that is not yet `held` leaves any room to those that are. The machine that it is `leaving`
 * always has room for it.
 * @flatten
 */
export function leastCrowded(step: number, leaving: number, held: boolean): number {
  const first = steps.firstOperation[step];
  const end = steps.endOperation[step];
  if (first === end) return first;
  let stopped = UNLIMITED;
  let best = NONE;
  for (let operation = first; operation < end; operation++) {
    const machine = operations.machine[operation];
    if (machines.stopped[machine] > stopped) continue;
    if (machines.stopped[machine] < stopped) best = NONE;
    stopped = machines.stopped[machine];
    if (machine !== leaving && (!hasRoom(machine) || (!held && machines.awaited[machine] > 0))) continue;
    if (best === NONE || lessCrowded(machine, operations.machine[best])) best = operation;
    if (stopped === 0 && machines.jobs[machine] === 0) break;
  }
  return best;
}

function lessCrowded(machine: number, other: number): boolean {
  return machines.jobs[machine] * machines.servers[other] < machines.jobs[other] * machines.servers[machine];
}

/**
 * The choice of `leastCrowded` for a job that is not held. On a plain step job counts alone decide; which
 * machine wins cannot be predicted, so that loop does not branch on it.
 * @inline
 */
export function route(step: number, leaving: number): number {
  if (steps.plain[step] === 0) return leastCrowded(step, leaving, false) | 0;
  const end = steps.endOperation[step];
  let operation = steps.firstOperation[step];
  let best = operation;
  let fewest = 2 * UNLIMITED;
  do {
    const machine = operations.machine[operation];
    const lead = (machines.jobs[machine] + machines.stopped[machine] - fewest) | 0;
    // All ones when this machine has fewer, else zero.
    const wins = lead >> 31;
    fewest = (fewest + (lead & wins)) | 0;
    best ^= (best ^ operation) & wins;
  } while (++operation < end);
  return best;
}

export function operationsOf(step: number): number[] {
  const first = steps.firstOperation[step];
  return Array.from({ length: steps.endOperation[step] - first }, (_, i) => first + i);
}

/** The step's operation on a machine, or `NONE`. */
export function operationOn(step: number, machine: number): number {
  for (let row = steps.firstOperation[step]; row < steps.endOperation[step]; row++)
    if (operations.machine[row] === machine) return row;
  return NONE;
}
