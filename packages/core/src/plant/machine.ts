/** A machine's servers, its working time and its room. */
import { NONE } from '../kernel/tables.js';
import { jobs, machines, queues, servers } from './tables.js';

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
  return machines.idle[machine] !== NONE && machines.down[machine] === 0;
}

/** Adds the work under way to the machine's `worked`. */
export function countWork(machine: number, now: number): void {
  if (machines.down[machine] !== 0) return;
  forEachInService(machine, (server) => {
    machines.worked[machine] += now - servers.workingSince[server];
    servers.workingSince[server] = now;
  });
}

export function forEachInService(machine: number, act: (server: number) => void): void {
  const first = machines.firstServer[machine];
  for (let server = first; server < first + machines.servers[machine]; server++) {
    const job = servers.job[server];
    if (job !== NONE && jobs.blocking[job] === NONE) act(server);
  }
}

export function hasRoom(machine: number): boolean {
  return machines.down[machine] === 0
    ? machines.jobs[machine] < machines.servers[machine] + machines.queueLimit[machine]
    : queues.length[machine] < machines.queueLimit[machine];
}

/** @inline */
export function noteQueueLength(machine: number): void {
  const growth = queues.length[machine] - machines.longestQueue[machine];
  machines.longestQueue[machine] += growth & ~(growth >> 31);
}

export function serversOf(machine: number): number[] {
  return Array.from({ length: machines.servers[machine] }, (_, s) => machines.firstServer[machine] + s);
}
