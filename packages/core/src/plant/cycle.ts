/** The machine cycle: a job joins a queue, is started, finishes, and moves on or blocks its server. */
import { clock, moreDue, schedule } from '../kernel/event-list.js';
import { NONE } from '../kernel/tables.js';
import { addBlocked } from './accounts.js';
import { armFailure } from './breakdowns.js';
import { beginDelay } from './delays.js';
import { joinByRule, takeFromLanes } from './dispatch.js';
import { drawWork } from './draw.js';
import { onLoadDone, serveAtOnce } from './loads.js';
import { canStart, free, hasRoom, noteQueueLength, occupy } from './machine.js';
import { finishStep } from './outcomes.js';
import type { Plant } from './plant.js';
import { dequeue, enqueue, joinLine } from './queue.js';
import { route } from './routing.js';
import { IN_LANES, jobs, machines, operations, queues, servers, steps } from './tables.js';
import { countOperation } from './totals.js';

/** In place of an operation: the job stays on its server. */
const BLOCKED = -2;

/** @inline */
export function onFinish(plant: Plant, server: number): void {
  const machine = servers.machine[server];
  if (machines.equipped[machine] === 1) return onLoadDone(plant, server);
  if ((machines.patient[machine] | machines.awaited[machine] | machines.stopped[machine]) !== 0)
    plant.prompt = false;
  machines.worked[machine] += clock.now - servers.workingSince[server];
  machines.busy[machine]--;
  const job = servers.job[server];
  const operation = depart(plant, job, server, machine);
  if (operation === BLOCKED) return;
  free(machine, server);
  if (plant.prompt === false) plant.wake(machine);
  else if (queues.length[machine] > 0) start(plant, machine, NONE);
  if (operation !== NONE) send(plant, job, operation);
}

/**
 * Ends a job's operation, and returns the one that it must be sent to. That is `NONE` if it has left the shop or
 * will choose later, and below `NONE` if it blocks the server.
 * @inline
 */
export function depart(plant: Plant, job: number, server: number, machine: number): number {
  machines.jobs[machine]--;
  countOperation(clock.now - jobs.joined[job]);
  const next = finishStep(plant, job);
  if (next === NONE) return NONE;
  if (plant.prompt === false && steps.endless[next] === 1 && (moreDue() || plant.leavers.length > 0)) {
    plant.leavers.push(job);
    return NONE;
  }
  const operation = route(next, machine);
  if (operation === NONE) {
    hold(plant, job, server);
    return BLOCKED;
  }
  // A job that comes straight back must be in the queue before its machine chooses.
  if (operations.machine[operation] === machine) plant.prompt = false;
  return operation;
}

export function routeLeavers(plant: Plant): void {
  for (const job of plant.leavers) enter(plant, job);
  plant.leavers.length = 0;
}

/** Sends a job that is on no machine to its step. @inline */
export function enter(plant: Plant, job: number): void {
  const operation = route(jobs.step[job], NONE);
  if (operation === NONE) hold(plant, job, NONE);
  else send(plant, job, operation);
}

/** @inline */
export function send(plant: Plant, job: number, operation: number): void {
  if (steps.delay[jobs.step[job]] === NONE) join(plant, job, operation);
  else beginDelay(plant, job, operation);
}

/** @inline */
export function join(plant: Plant, job: number, operation: number): void {
  const machine = operations.machine[operation];
  const prompt = plant.prompt === true && machines.patient[machine] === 0;
  const equipped = machines.equipped[machine] === 1;
  jobs.operation[job] = operation;
  machines.jobs[machine]++;
  plant.witness?.job('queued', job, NONE);
  const ready = prompt && canStart(machine);
  if (ready && !equipped) return start(plant, machine, job);
  if (machines.ruled[machine] === 0 && jobs.priority[job] === 0) joinLine(machine, job);
  else joinByRule(plant, machine, job);
  if (ready) serveAtOnce(plant, machine);
  else if (prompt) noteQueueLength(machine);
  else plant.wake(machine);
}

/** Starts the job on a free server, or with `NONE` the first in the machine's queue. @flatten */
export function start(plant: Plant, machine: number, job: number): void {
  job |= 0;
  machine |= 0;
  if (job === NONE) {
    if (machines.ruled[machine] === IN_LANES) job = takeFromLanes(plant, machine) | 0;
    else job = dequeue(machine);
  }
  const server = occupy(machine, job);
  jobs.waited[job] += clock.now - jobs.joined[job];
  const duration = drawWork(plant, job);
  run(plant, machine, server, duration);
  plant.witness?.job('started', job, NONE);
}

/** Has a server work for this long. @inline */
export function run(plant: Plant, machine: number, server: number, duration: number): void {
  servers.workingSince[server] = clock.now;
  if (++machines.busy[machine] > machines.armedFor[machine]) armFailure(plant, machine, 2);
  schedule(server, clock.now + duration);
}

/** Keeps a job where it is until one of its step's machines has room. */
export function hold(plant: Plant, job: number, from: number): void {
  const step = jobs.step[job];
  jobs.blocking[job] = from;
  enqueue(steps.held[step], job, Infinity, plant.tickets++);
  for (let operation = steps.firstOperation[step]; operation < steps.endOperation[step]; operation++) {
    const machine = operations.machine[operation];
    machines.awaited[machine]++;
    // A full one is woken when it has room. Waking them all would have each look at all the others.
    if (hasRoom(machine) || (from !== NONE && machine === servers.machine[from])) plant.wake(machine);
  }
  plant.witness?.job(from === NONE ? 'held' : 'blocked', job, NONE);
  if (from === NONE) return;
  machines.jobs[servers.machine[from]]++;
  if (servers.holding[from]++ === 0) addBlocked(servers.machine[from], 1);
}
