/** What the kanban shows, worked out from a state. Times are in milliseconds. */
import type { JobState, Model, State } from '@shoptwin/core';
import { meanOf } from '@shoptwin/core/model/duration.js';
import { MILLISECONDS } from '@shoptwin/core/model/time.js';
import { entryOf } from '@shoptwin/core/twin/state.js';
import { workedOn } from '@shoptwin/core/twin/worked.js';

export type MachineStatus = 'working' | 'blocked' | 'down' | 'idle';

export interface Ticket {
  job: JobState;
  late: boolean;
  priority: number;
}

export interface Work extends Ticket {
  step: string;
  worked: number;
  /** The step's mean duration on this machine. */
  usual: number;
}

export interface Station {
  id: string;
  name: string | undefined;
  servers: number;
  queueLimit: number | undefined;
  status: MachineStatus;
  downFor: number | undefined;
  work: Work[];
  /** By priority, then the longest wait. */
  queue: Ticket[];
}

export interface Board {
  stations: Station[];
  /** Jobs at no machine: still to be released, or on their way. */
  elsewhere: number;
}

export function boardOf(model: Model, state: State): Board {
  const now = Date.parse(state.at);
  const unit = MILLISECONDS[model.timeUnit];
  const products = new Map(model.products.map((product) => [product.id, product]));
  const stations = new Map<string | undefined, Station>();
  for (const { id, name, servers, queueLimit } of model.machines) {
    const { status, since } = entryOf(state.machines, id) ?? {};
    const downFor = status === 'down' && since ? now - Date.parse(since) : undefined;
    stations.set(id, {
      id,
      name,
      servers,
      queueLimit,
      status: status === 'down' ? 'down' : 'idle',
      downFor,
      work: [],
      queue: [],
    });
  }

  let elsewhere = 0;
  for (const job of state.jobs) {
    const station = job.status === 'planned' ? undefined : stations.get(job.machine);
    if (!station) {
      elsewhere++;
      continue;
    }
    const product = products.get(job.product)!;
    const ticket = { job, late: Date.parse(job.due ?? '') < now, priority: job.priority ?? product.priority };
    if (job.status === 'queued') {
      station.queue.push(ticket);
      continue;
    }
    const step = product.route.find(({ id }) => id === job.step)!;
    const worked = workedOn(job, state, model) * unit;
    station.work.push({
      ...ticket,
      step: step.name ?? step.id,
      worked,
      usual: meanOf(step.on[station.id]) * unit,
    });
    if (station.status === 'down' || station.status === 'working') continue;
    station.status = job.status === 'blocked' ? 'blocked' : 'working';
  }

  const since = ({ job }: Ticket): number => (job.since ? Date.parse(job.since) : now);
  for (const { queue } of stations.values())
    queue.sort((a, b) => b.priority - a.priority || since(a) - since(b));
  return { stations: [...stations.values()], elsewhere };
}
