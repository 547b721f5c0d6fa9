/** The cycle of a machine that has setups, batches or an operator. Its servers take loads: a job, or a batch. */
import { clock } from '../kernel/event-list.js';
import { NONE } from '../kernel/tables.js';
import { fillBatch, nextBatch } from './batches.js';
import { changeOver } from './chores.js';
import { depart, run, send } from './cycle.js';
import { nextInLanes, take } from './dispatch.js';
import { draw, drawWork, FOR_SETUP, FOR_WORK, streamOf } from './draw.js';
import {
  canStart,
  countServer,
  endOfServers,
  free,
  isHalted,
  isPaused,
  noteQueueLength,
  occupy,
} from './machine.js';
import { assignOperator, dismiss, engage, freeOperator, leadOver, travel, want } from './operators.js';
import type { Plant } from './plant.js';
import { dequeue, firstIn } from './queue.js';
import { leaveSetUp, setupFor } from './setups.js';
import { resume } from './stops.js';
import { durations, IN_LANES, jobs, machines, OFF_SHIFT, operations, queues, servers } from './tables.js';
import { tellOfLoad } from './witness.js';

/**
 * Takes up the machine's paused work, or else its next load, with the `operator` if one is on offer. Returns
 * whether it did. If it needs an operator and has no offer, it asks for one.
 * @flatten
 */
export function serve(plant: Plant, machine: number, operator: number): boolean {
  const paused = machines.paused[machine] > 0 && !isHalted(machine) ? firstToResume(machine) | 0 : NONE;
  if (paused !== NONE && operator !== NONE) return takeUp(plant, paused, operator);
  let job = NONE;
  if (canStart(machine) && queues.length[machine] > 0) job = nextLoad(plant, machine);
  if (job !== NONE && plant.hasChangeovers && changeOver(plant, machine, job)) return true;
  let setup = NONE;
  if (job !== NONE) setup = setupFor(plant, machine, job);
  const attended =
    job !== NONE && machines.skill[machine] !== NONE && (setup !== NONE || machines.attended[machine] === 1);
  if (job === NONE || (attended && operator === NONE)) {
    if (paused !== NONE) job = servers.job[paused];
    if (job !== NONE || machines.wantsFor[machine] !== NONE) want(plant, machine, job);
    return false;
  }

  if (machines.ruled[machine] === IN_LANES) take(plant, machine, job);
  else dequeue(machine);
  if (machines.batchSize[machine] > 1) fillBatch(plant, machine, job);
  jobs.waited[job] += clock.now - jobs.joined[job];
  const server = occupy(machine, job);
  leaveSetUp(plant, server, jobs.step[job]);
  if (attended) engage(operator, server);
  servers.settingUp[server] = setup === NONE ? 0 : 1;
  begin(plant, server, setup);
  return true;
}

/** `serve` for a machine that has a free server and a job, when nothing else at this instant can compete. */
export function serveAtOnce(plant: Plant, machine: number): void {
  if (machines.wantsFor[machine] !== NONE) return plant.wake(machine);
  const skill = machines.skill[machine];
  if (serve(plant, machine, skill === NONE ? NONE : freeOperator(plant.skills[skill], 0))) return;
  // No operator is free, so this only notes the shortage.
  if (plant.stirred.length > 0) assignOperator(plant);
  noteQueueLength(machine);
}

function firstToResume(machine: number): number {
  let first = NONE;
  for (let server = machines.firstServer[machine]; server < endOfServers(machine); server++) {
    if (isPaused(server) && (first === NONE || leadOver(servers.job[server], servers.job[first]) > 0))
      first = server;
  }
  return first;
}

function takeUp(plant: Plant, server: number, operator: number): true {
  engage(operator, server);
  resume(plant, server);
  return true;
}

/** @inline */
function nextLoad(plant: Plant, machine: number): number {
  // Work that would run on past the shift must not slip in on a rounding error before its end.
  if ((machines.haltedBy[machine] & OFF_SHIFT) === 0 && plant.machines[machine].shifts!.isAboutToStop())
    return NONE;
  if (machines.ruled[machine] !== IN_LANES) return firstIn(machine);
  return (
    (plant.machines[machine].batchSlot === NONE ? nextInLanes(plant, machine) : nextBatch(plant, machine)) | 0
  );
}

/** Starts the setup with this row of `durations`, or with `NONE` the work. @flatten */
export function begin(plant: Plant, server: number, setup: number): void {
  const job = servers.job[server];
  const stream = streamOf(plant, job, jobs.step[job], setup === NONE ? FOR_WORK : FOR_SETUP);
  let duration: number;
  if (setup === NONE && (jobs.mate[job] !== NONE || jobs.unusual[job] !== 0))
    duration = +drawLoad(plant, job);
  else duration = draw(plant, setup === NONE ? jobs.operation[job] : setup, stream);
  if (setup !== NONE && plant.hasRails) duration += +travel(plant, server);
  run(plant, servers.machine[server], server, duration);
  tellOfLoad(plant, setup === NONE ? 'started' : 'setup', server);
}

/** A batch takes the time of the job in it that takes longest on average. */
function drawLoad(plant: Plant, first: number): number {
  let longest = -1;
  let duration = 0;
  for (let job = first; job !== NONE; job = jobs.mate[job]) {
    const mean = durations.mean[jobs.operation[job]];
    if (mean <= longest && jobs.unusual[job] === 0) continue;
    // Drawing also uses up what remained of a job that was part done.
    const own = drawWork(plant, job);
    if (mean <= longest) continue;
    longest = mean;
    duration = own;
  }
  return duration;
}

/** @flatten */
export function onLoadDone(plant: Plant, server: number): void {
  const machine = servers.machine[server];
  countServer(server);
  machines.busy[machine]--;
  if (
    servers.operator[server] !== NONE &&
    (servers.settingUp[server] === 0 || machines.attended[machine] === 0)
  )
    dismiss(plant, server);
  if (servers.settingUp[server] === 1) {
    servers.settingUp[server] = 0;
    return begin(plant, server, NONE);
  }

  if ((machines.patient[machine] | machines.awaited[machine]) !== 0 || plant.awake !== NONE)
    plant.prompt = false;
  let job = servers.job[server];
  if (jobs.mate[job] !== NONE) job = unloadAllButLast(plant, server) | 0;
  operations.done[jobs.operation[job]]++;
  const operation = depart(plant, job, server, machine);
  // The next machine may want the same operator.
  if (operation > NONE && machines.skill[machine] !== NONE && needsSkill(operations.machine[operation]))
    plant.prompt = false;
  if (servers.holding[server] === 0) free(machine, server);
  if (plant.prompt === false) plant.wake(machine);
  else if (queues.length[machine] > 0 && operation >= NONE) serveAtOnce(plant, machine);
  if (operation > NONE) send(plant, job, operation);
}

function needsSkill(machine: number): boolean {
  return machine !== NONE && machines.skill[machine] !== NONE;
}

/** Returns the last job of the batch. */
function unloadAllButLast(plant: Plant, server: number): number {
  let job = servers.job[server];
  for (let mate = jobs.mate[job]; mate !== NONE; job = mate, mate = jobs.mate[job]) {
    jobs.mate[job] = NONE;
    const operation = depart(plant, job, server, servers.machine[server]);
    if (operation > NONE) send(plant, job, operation);
  }
  return job;
}
