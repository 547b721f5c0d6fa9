import { NONE } from '../kernel/tables.js';
import type { Plant } from './plant.js';
import { jobs, servers } from './tables.js';

/**
 * - `short`: it waits for raw stock. `held`: it waits for room, on no machine.
 * - `setup`, `started`, `paused`, `resumed`: the detail is the operator who takes it up or leaves it.
 * - `finished`: the detail is its next step. `scrapped`: the detail is the pieces lost.
 * - `completed`: it skips all the steps that it has left. `left`: it is out of the shop, for whatever reason.
 */
export type JobNews =
  | 'released'
  | 'short'
  | 'held'
  | 'moving'
  | 'queued'
  | 'setup'
  | 'started'
  | 'paused'
  | 'resumed'
  | 'scrapped'
  | 'finished'
  | 'blocked'
  | 'completed'
  | 'left';

/** Told of everything that an observer on the floor would see, by row number. */
export interface Witness {
  job(news: JobNews, job: number, detail: number): void;
  machine?(news: 'down' | 'up', machine: number): void;
  returned?(operator: number): void;
  delivered?(material: number, quantity: number): void;
}

/** Tells the witness the same of every job on a server. */
export function tellOfLoad({ witness }: Plant, news: JobNews, server: number): void {
  if (witness === null) return;
  for (let job = servers.job[server]; job !== NONE; job = jobs.mate[job])
    witness.job(news, job, servers.operator[server]);
}
