/** What the kanban shows, worked out from a state. Times are in milliseconds. */
import type { JobState, Model, Oee, State } from '@shoptwin/core';
import { catalogueOf, type Catalogue } from '@shoptwin/core/model/catalogue.js';
import { meanOf } from '@shoptwin/core/model/duration.js';
import { familyOf } from '@shoptwin/core/model/route.js';
import type { MachineSpec } from '@shoptwin/core/model/schema.js';
import { MILLISECONDS } from '@shoptwin/core/model/time.js';
import { momentsOf } from '@shoptwin/core/twin/observed.js';
import { entryOf, familiesOn, isAtWork, isOnServer } from '@shoptwin/core/twin/state.js';
import { workedOn } from '@shoptwin/core/twin/worked.js';
import { group } from 'd3-array';
import { crewOf, type Member } from './crew.js';

export type MachineStatus =
  'working' | 'setup' | 'idle' | 'blocked' | 'unstaffed' | 'off-shift' | 'stopped' | 'down';

export interface Ticket {
  job: JobState;
  late: boolean;
  priority: number;
}

export interface Work extends Ticket {
  step: string;
  quantity: number;
  worked: number;
  /** The mean duration of its step or setup on this machine. */
  usual: number;
}

export interface Station {
  spec: MachineSpec;
  status: MachineStatus;
  downFor: number | undefined;
  /** The name of the planned stop that it is in. */
  stop: string | undefined;
  setUpFor: string[];
  oee: Oee | undefined;
  work: Work[];
  /** The same, by server: each is one job, or a batch with its longest job first. */
  loads: Work[][];
  /** By priority, then the longest wait. */
  queue: Ticket[];
  inbound: Ticket[];
}

export interface Board {
  stations: Station[];
  crew: Member[];
  /** Jobs at no machine: still to be released, between steps, or away. */
  elsewhere: Ticket[];
}

export function boardOf(model: Model, state: State, oee: readonly Oee[]): Board {
  const catalogue = catalogueOf(model);
  const now = Date.parse(state.at);
  const tickets = state.jobs.map((job) => ({
    job,
    late: Date.parse(job.due ?? '') < now,
    priority: job.priority ?? catalogue.products.get(job.product)!.priority,
  }));
  const places = group(tickets, ({ job }) => (job.status === 'planned' ? undefined : job.machine));
  const crew = crewOf(model, state);
  const freeSkills = new Set(crew.flatMap(({ spec, status }) => (status === 'on-shift' ? spec.skills : [])));
  const since = ({ job }: Ticket): number => (job.since ? Date.parse(job.since) : now);

  const stations = model.machines.map((spec, m): Station => {
    const here = places.get(spec.id) ?? [];
    const given = entryOf(state.machines, spec.id);
    const stop = catalogue.hours.stopAt(spec, now);
    const work = here
      .filter(({ job }) => isOnServer(job))
      .map((ticket) => workOn(ticket, spec, state, catalogue));
    const queue = here
      .filter(({ job }) => job.status === 'queued')
      .sort((a, b) => b.priority - a.priority || since(a) - since(b));
    const short = spec.operator !== undefined && queue.length > 0 && !freeSkills.has(spec.operator.skill);
    const down = given?.status === 'down';
    return {
      spec,
      status: down
        ? 'down'
        : stop
          ? 'stopped'
          : statusOf(spec, work, catalogue.hours.isOnShift(spec, now), short),
      downFor: down && given.since ? now - Date.parse(given.since) : undefined,
      stop: stop?.name,
      setUpFor: familiesOn(given),
      oee: oee[m],
      work,
      loads: loadsOf(spec, work),
      queue,
      inbound: here.filter(({ job }) => job.status === 'moving'),
    };
  });
  return { stations, crew, elsewhere: places.get(undefined) ?? [] };
}

function loadsOf({ batch, servers }: MachineSpec, work: Work[]): Work[][] {
  if (!batch) return work.map((one) => [one]);
  const batches = group(work, ({ job }) => `${job.status} ${servers > 1 ? job.since : ''}`);
  return Array.from(batches.values(), (jobs) => jobs.sort((a, b) => b.usual - a.usual));
}

/** Of a machine that is neither down nor in a planned stop. `short` is whether its queue lacks an operator. */
function statusOf(
  { atShiftEnd, operator }: MachineSpec,
  work: Work[],
  onShift: boolean,
  short: boolean,
): MachineStatus {
  const running = work.filter(({ job }) => isAtWork(job) && !job.paused);
  if (running.length > 0 && (onShift || atShiftEnd === 'finish'))
    return running.some(({ job }) => job.status === 'processing') ? 'working' : 'setup';
  if (!onShift) return 'off-shift';
  if (work.some(({ job }) => job.status === 'blocked')) return 'blocked';
  return operator && (short || work.length > 0) ? 'unstaffed' : 'idle';
}

function workOn(ticket: Ticket, machine: MachineSpec, state: State, catalogue: Catalogue): Work {
  const { job } = ticket;
  const { model } = catalogue;
  const unit = MILLISECONDS[model.timeUnit];
  const product = catalogue.products.get(job.product)!;
  const step = product.route.find(({ id }) => id === job.step)!;
  const quantity = job.quantity ?? product.quantity;
  const usual =
    job.status === 'setup'
      ? meanOf(catalogue.setupUnderWay(machine, job.setupFrom, familyOf(product)))
      : momentsOf(step, machine.id, quantity).mean;
  return {
    ...ticket,
    step: step.name ?? step.id,
    quantity,
    worked: workedOn(job, state, model) * unit,
    usual: usual * unit,
  };
}
