import { NONE } from '../kernel/tables.js';
import type { Agv } from './fleet/agv.js';
import type { Plant } from './plant.js';
import { jobs, servers } from './tables.js';

/**
 * - `short`: it waits for raw stock. `held`: it waits for room, on no machine. `waiting`: it waits for an AGV.
 * - `moving`: the detail is the AGV that carries it.
 * - `setup`, `started`, `paused`, `resumed`: the detail is the operator who takes it up or leaves it.
 * - `finished`: the detail is its next step. `scrapped`: the detail is the pieces lost.
 * - `completed`: it skips all the steps that it has left. `left`: it is out of the shop, for whatever reason.
 */
export type JobNews =
  | 'released'
  | 'short'
  | 'held'
  | 'waiting'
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
  /** It may be as it was. */
  agv?(agv: Agv): void;
  returned?(operator: number): void;
  delivered?(material: number, quantity: number): void;
}

/** Tells the witness the same of every job on a server. */
export function tellOfLoad({ witness }: Plant, news: JobNews, server: number): void {
  if (witness === null) return;
  for (let job = servers.job[server]; job !== NONE; job = jobs.mate[job])
    witness.job(news, job, servers.operator[server]);
}
