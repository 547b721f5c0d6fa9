/** The machine cycle: a job joins a queue, is started, finishes, and moves on or blocks its server. */
import { clock, moreDue, schedule } from '../kernel/event-list.js';
import { NONE } from '../kernel/tables.js';
import type { Remainder } from '../random/remainder.js';
import { Stream } from '../random/stream.js';
import { armFailure } from './breakdowns.js';
import { joinByRule, takeByRule } from './dispatch.js';
import { draw } from './draw.js';
import { canStart, free, noteQueueLength, occupy } from './machine.js';
import type { Plant } from './plant.js';
import { dequeue, enqueue, joinLine } from './queue.js';
import { route } from './routing.js';
import { jobs, machines, operations, queues, servers, steps } from './tables.js';
import { countOperation, totals } from './totals.js';

/** Is pointed at a job's own stream for each draw. */
const jobStream = new Stream();

/** @inline */
export function onFinish(plant: Plant, server: number): void {
  const { now } = clock;
  const machine = servers.machine[server];
  const job = servers.job[server];
  machines.worked[machine] += now - servers.workingSince[server];
  machines.busy[machine]--;
  machines.jobs[machine]--;
  countOperation(now - jobs.joined[job]);
  plant.witness?.job('finished', job);

  const next = steps.next[jobs.step[job]];
  let operation = NONE;
  if (next === NONE) {
    totals.jobs++;
    totals.flowTime += now - jobs.released[job];
    totals.waitingTime += jobs.waited[job];
    if (jobs.known[job] !== NONE) completeKnown(plant, jobs.known[job]);
    jobs.next[job] = jobs.spare;
    jobs.spare = job;
  } else {
    jobs.step[job] = next;
    jobs.joined[job] = now;
    if (plant.prompt === false && steps.endless[next] === 1 && (moreDue() || plant.moving.length > 0)) {
      plant.moving.push(job);
    } else {
      operation = route(next, machine);
      if (operation === NONE) return hold(plant, job, server);
      // A job that comes straight back must be in the queue before its machine chooses.
      if (operations.machine[operation] === machine) plant.prompt = false;
    }
  }
  free(machine, server);
  if (plant.prompt === false) plant.wake(machine);
  else if (queues.length[machine] > 0) start(plant, machine, NONE);
  if (operation !== NONE) join(plant, job, operation);
}

function completeKnown(plant: Plant, known: number): void {
  totals.extraParts += plant.known[known].quantity - 1;
  plant.finishes[known] = clock.now;
  if (!plant.known[known].stranded) plant.knownLeft--;
}

export function routeMoving(plant: Plant): void {
  for (const job of plant.moving) enter(plant, job);
  plant.moving.length = 0;
}

/** Sends a job that is on no machine to its step. @inline */
export function enter(plant: Plant, job: number): void {
  const operation = route(jobs.step[job], NONE);
  if (operation === NONE) hold(plant, job, NONE);
  else join(plant, job, operation);
}

/** @inline */
export function join(plant: Plant, job: number, operation: number): void {
  const machine = operations.machine[operation];
  const prompt = plant.prompt === true;
  jobs.operation[job] = operation;
  machines.jobs[machine]++;
  plant.witness?.job('queued', job);
  if (prompt && canStart(machine)) return start(plant, machine, job);
  if (machines.ruled[machine] === 0 && jobs.priority[job] === 0) joinLine(machine, job);
  else joinByRule(plant, machine, job);
  if (prompt) noteQueueLength(machine);
  else plant.wake(machine);
}

/** Starts the job on a free server, or with `NONE` the first in the machine's queue. @flatten */
export function start(plant: Plant, machine: number, job: number): void {
  const { now } = clock;
  job |= 0;
  machine |= 0;
  if (job === NONE) {
    if (machines.ruled[machine] === 1) job = takeByRule(plant, machine) | 0;
    else job = dequeue(machine);
  }
  const server = occupy(machine, job);
  servers.workingSince[server] = now;
  jobs.waited[job] += now - jobs.joined[job];
  if (++machines.busy[machine] > machines.armedFor[machine]) armFailure(plant, machine, 2);

  const operation = jobs.operation[job];
  jobStream.seek(jobs.streamKey[job], (plant.streamStart + steps.streamOffset[jobs.step[job]]) | 0);
  const remainder = jobs.known[job] === NONE ? null : remainderOf(plant, job);
  let duration: number;
  if (remainder === null) duration = draw(plant, operation, jobStream);
  else duration = +remainder.sample(jobStream);
  schedule(server, now + duration);
  plant.witness?.job('started', job);
}

function remainderOf(plant: Plant, job: number): Remainder | null {
  const { operation, remainder } = plant.known[jobs.known[job]];
  return operation === jobs.operation[job] ? remainder : null;
}

/** Keeps a job where it is until one of its step's machines has room. */
export function hold(plant: Plant, job: number, from: number): void {
  const step = jobs.step[job];
  jobs.blocking[job] = from;
  enqueue(steps.held[step], job, Infinity, plant.tickets++);
  for (let operation = steps.firstOperation[step]; operation < steps.endOperation[step]; operation++) {
    machines.awaited[operations.machine[operation]]++;
    plant.wake(operations.machine[operation]);
  }
  if (from === NONE) return;
  machines.jobs[servers.machine[from]]++;
  plant.witness?.job('blocked', job);
}
