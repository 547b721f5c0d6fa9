/** What machines do once everything that is due at an instant has happened. */
import { clock } from '../kernel/event-list.js';
import { NONE } from '../kernel/tables.js';
import { addBlocked } from './accounts.js';
import { routeLeavers, send, start } from './cycle.js';
import { serve } from './loads.js';
import { canStart, free, noteQueueLength } from './machine.js';
import { assignOperator } from './operators.js';
import type { Plant } from './plant.js';
import { dequeue, firstIn, goesBefore } from './queue.js';
import { releasePulled } from './releases.js';
import { leastCrowded } from './routing.js';
import { jobs, machines, operations, queues, servers, steps } from './tables.js';

/** Operators are given out last, when every machine has said what it needs. */
export function makeChoices(plant: Plant): void {
  plant.prompt = false;
  if (plant.leavers.length > 0) routeLeavers(plant);
  do {
    for (let machine = plant.awake; machine !== NONE; machine = plant.awake) {
      plant.awake = machines.nextAwake[machine];
      while (chooseOnce(plant, machine));
      machines.awake[machine] = 0;
    }
  } while (plant.stirred.length > 0 && assignOperator(plant));
}

/** Fills a free server, or else the room that this has made in the queue. Returns whether it did. @flatten */
function chooseOnce(plant: Plant, machine: number): boolean {
  const ready = canStart(machine);
  if (machines.equipped[machine] === 1) {
    if (serve(plant, machine, NONE)) return true;
  } else if (ready && queues.length[machine] > 0) {
    start(plant, machine, NONE);
    return true;
  }
  if (machines.awaited[machine] > 0 && admitHeld(plant, machine)) return true;
  if (machines.patient[machine] === 1 && pull(plant, machine, ready)) return true;
  // An operator may yet come at this instant.
  if (machines.wantsFor[machine] === NONE) noteQueueLength(machine);
  return false;
}

/** Has new jobs released for a machine that begins their route. Returns whether one has joined its queue. */
function pull(plant: Plant, machine: number, ready: boolean): boolean {
  const { supply } = plant.machines[machine];
  if (supply) plant.fleet!.restock(supply);
  return (
    !supply && ready && queues.length[machine] < machines.batchSize[machine] && releasePulled(plant, machine)
  );
}

/** Moves on the most urgent job that awaits this machine and can now go. Returns whether there was one. */
function admitHeld(plant: Plant, machine: number): boolean {
  const job = mostUrgent(plant, machine);
  if (job === NONE) return false;
  // If it prefers another machine, a more urgent job may be waiting for that one.
  const operation = destination(job);
  const preferred = operations.machine[operation];
  if (preferred !== machine) return admitHeld(plant, preferred);

  const { now } = clock;
  const step = jobs.step[job];
  dequeue(steps.held[step]);
  for (let other = steps.firstOperation[step]; other < steps.endOperation[step]; other++) {
    machines.awaited[operations.machine[other]]--;
  }
  if (jobs.blocking[job] !== NONE) unblock(plant, jobs.blocking[job]);
  jobs.blocking[job] = NONE;
  jobs.waited[job] += now - jobs.joined[job];
  jobs.joined[job] = now;
  send(plant, job, operation);
  return true;
}

function unblock(plant: Plant, server: number): void {
  const machine = servers.machine[server];
  machines.jobs[machine]--;
  if (--servers.holding[server] > 0) return;
  addBlocked(machine, -1);
  free(machine, server);
  plant.wake(machine);
}

function mostUrgent(plant: Plant, machine: number): number {
  let job = NONE;
  for (const queue of plant.machines[machine].held) {
    if (queues.length[queue] === 0) continue;
    const first = firstIn(queue);
    if ((job === NONE || goesBefore(first, 0, job, 0)) && destination(first) !== NONE) job = first;
  }
  return job;
}

function destination(heldJob: number): number {
  const from = jobs.blocking[heldJob];
  return leastCrowded(jobs.step[heldJob], from === NONE ? NONE : servers.machine[from], true);
}
