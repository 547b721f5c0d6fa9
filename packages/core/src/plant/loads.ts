/** The cycle of a machine that has setups, batches or an operator. Its servers take loads: a job, or a batch. */
import { clock } from '../kernel/event-list.js';
import { NONE } from '../kernel/tables.js';
import { fillBatch, nextBatch } from './batches.js';
import { depart, run, send } from './cycle.js';
import { nextByRule, take } from './dispatch.js';
import { drawWork, FOR_SETUP, streamOf } from './draw.js';
import { canStart, countServer, free, isHalted, isPaused, occupy } from './machine.js';
import { dismiss, engage, want } from './operators.js';
import type { Plant } from './plant.js';
import { setupFor } from './setups.js';
import { resume } from './stops.js';
import { jobs, machines, OFF_SHIFT, queues, servers, steps } from './tables.js';
import { tellOfLoad } from './witness.js';

/**
 * Takes up the machine's paused work, or else its next load, with the `operator` if one is on offer. Returns
 * whether it did. If it needs an operator and has no offer, it asks for one.
 * @flatten
 */
export function serve(plant: Plant, machine: number, operator: number): boolean {
  if (machines.paused[machine] > 0 && !isHalted(machine)) return resumeFirst(plant, machine, operator);
  const job = canStart(machine) && queues.length[machine] > 0 ? nextLoad(plant, machine) : NONE;
  const setup = job === NONE ? null : setupFor(plant, machine, job);
  const attended =
    job !== NONE && machines.skill[machine] !== NONE && (setup !== null || machines.attended[machine] === 1);
  if (job === NONE || (attended && operator === NONE)) {
    want(plant, machine, job);
    return false;
  }

  take(plant, machine, job);
  if (machines.batchSize[machine] > 1) fillBatch(plant, machine, job);
  jobs.waited[job] += clock.now - jobs.joined[job];
  const server = occupy(machine, job);
  servers.family[server] = steps.family[jobs.step[job]];
  if (attended) engage(operator, server);
  if (setup === null) {
    beginWork(plant, server);
  } else {
    const stream = streamOf(plant, job, jobs.step[job], FOR_SETUP);
    beginSetup(plant, server, setup.sample(stream));
  }
  return true;
}

function resumeFirst(plant: Plant, machine: number, operator: number): boolean {
  let server = machines.firstServer[machine];
  while (!isPaused(server)) server++;
  if (operator === NONE) {
    want(plant, machine, servers.job[server]);
    return false;
  }
  engage(operator, server);
  resume(plant, server);
  return true;
}

function nextLoad(plant: Plant, machine: number): number {
  const { shifts, batchSlot } = plant.machines[machine];
  // Work that would run on past the shift must not slip in on a rounding error before its end.
  if ((machines.haltedBy[machine] & OFF_SHIFT) === 0 && shifts!.isAboutToStop()) return NONE;
  return batchSlot === NONE ? nextByRule(plant, machine) : nextBatch(plant, machine);
}

/** @inline */
export function beginSetup(plant: Plant, server: number, duration: number): void {
  servers.settingUp[server] = 1;
  run(plant, servers.machine[server], server, duration);
  tellOfLoad(plant, 'setup', server);
}

/** A batch takes the time of the job in it that takes longest on average. @flatten */
export function beginWork(plant: Plant, server: number): void {
  const first = servers.job[server];
  let duration: number;
  if (jobs.mate[first] === NONE) duration = drawWork(plant, first);
  else duration = +drawBatch(plant, first);
  run(plant, servers.machine[server], server, duration);
  tellOfLoad(plant, 'started', server);
}

function drawBatch(plant: Plant, first: number): number {
  let longest = -1;
  let duration = 0;
  for (let job = first; job !== NONE; job = jobs.mate[job]) {
    const { mean } = plant.durations[jobs.operation[job]];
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
  plant.wake(machine);
  if (servers.settingUp[server] === 1) {
    servers.settingUp[server] = 0;
    return beginWork(plant, server);
  }

  plant.prompt = false;
  for (let job = servers.job[server], mate: number; job !== NONE; job = mate) {
    mate = jobs.mate[job];
    jobs.mate[job] = NONE;
    const operation = depart(plant, job, server, machine);
    if (operation > NONE) send(plant, job, operation);
  }
  if (servers.holding[server] === 0) free(machine, server);
}
