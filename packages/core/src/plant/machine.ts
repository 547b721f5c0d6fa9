/** A machine's servers, its working time and its room. */
import { clock } from '../kernel/event-list.js';
import { NONE } from '../kernel/tables.js';
import { machines, queues, servers } from './tables.js';

/** Gives the job a free server, and returns the server. @inline */
export function occupy(machine: number, job: number): number {
  const server = machines.idle[machine];
  machines.idle[machine] = servers.nextIdle[server];
  servers.job[server] = job;
  return server;
}

/** @inline */
export function free(machine: number, server: number): void {
  servers.job[server] = NONE;
  servers.nextIdle[server] = machines.idle[machine];
  machines.idle[machine] = server;
}

export function canStart(machine: number): boolean {
  return machines.idle[machine] !== NONE && machines.stopped[machine] === 0;
}

export function isHalted(machine: number): boolean {
  return (machines.stopped[machine] & machines.haltedBy[machine]) !== 0;
}

export function isWorking(server: number): boolean {
  return servers.job[server] !== NONE && servers.holding[server] === 0 && !isPaused(server);
}

export function isPaused(server: number): boolean {
  return servers.workLeft[server] !== NONE;
}

export function needsOperator(server: number): boolean {
  const machine = servers.machine[server];
  return machines.skill[machine] !== NONE && (machines.attended[machine] | servers.settingUp[server]) === 1;
}

export function endOfServers(machine: number): number {
  return machines.firstServer[machine] + machines.servers[machine];
}

/** Adds the work under way to the machine's `worked`. @flatten */
export function countWork(machine: number): void {
  if (machines.busy[machine] === 0) return;
  for (let server = machines.firstServer[machine]; server < endOfServers(machine); server++) {
    if (isWorking(server)) countServer(server);
  }
}

/** @inline */
export function countServer(server: number): void {
  const work = clock.now - servers.workingSince[server];
  machines.worked[servers.machine[server]] += work;
  if (servers.settingUp[server] === 1) machines.setupTime[servers.machine[server]] += work;
  servers.workingSince[server] = clock.now;
}

/** A free server is room for as many jobs as it takes at once, unless the machine is stopped. */
export function hasRoom(machine: number): boolean {
  let places = machines.queueLimit[machine];
  if (machines.stopped[machine] === 0) {
    if (machines.batchSize[machine] === 1) return machines.jobs[machine] < places + machines.servers[machine];
    for (let server = machines.idle[machine]; server !== NONE; server = servers.nextIdle[server])
      places += machines.batchSize[machine];
  }
  return queues.length[machine] + machines.inbound[machine] < places;
}

/** @inline */
export function noteQueueLength(machine: number): void {
  const growth = queues.length[machine] - machines.longestQueue[machine];
  machines.longestQueue[machine] += growth & ~(growth >> 31);
}
