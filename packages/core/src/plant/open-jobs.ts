import { clock } from '../kernel/event-list.js';
import { NONE } from '../kernel/tables.js';
import type { Plant } from './plant.js';
import { jobsIn } from './queue.js';
import { jobs, queues } from './tables.js';

/** The jobs that have been released and have not left, and their times so far in all. */
export function openJobs(plant: Plant): { jobs: number; flowTime: number; waitingTime: number } {
  const open = { jobs: 0, flowTime: 0, waitingTime: 0 };
  const add = (job: number, sign: number): void => {
    open.jobs += sign;
    open.flowTime += sign * (clock.now - jobs.released[job]);
    open.waitingTime += sign * jobs.waited[job];
  };
  for (let job = 0; job < jobs.rows; job++) add(job, 1);
  for (let job = jobs.spare; job !== NONE; job = jobs.next[job]) add(job, -1);
  for (let queue = 0; queue < plant.queueCount; queue++) {
    if (queues.length[queue] === 0) continue;
    for (const job of jobsIn(queue)) open.waitingTime += clock.now - jobs.joined[job];
  }
  return open;
}
