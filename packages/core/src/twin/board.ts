/** What the views show of each machine, worked out from a state. Times are in milliseconds. */
import { catalogueOf, type Catalogue } from '../model/catalogue.js';
import { meanOf } from '../model/duration.js';
import { familyOf } from '../model/route.js';
import type { MachineSpec, Model } from '../model/schema.js';
import { MILLISECONDS } from '../model/time.js';
import { group } from 'd3-array';
import { crewOf, type Member } from './crew.js';
import { momentsOf } from './observed.js';
import type { Oee } from './oee.js';
import { entryOf, familiesOn, isAtWork, isOnServer, type JobState, type State } from './state.js';
import { workedOn } from './worked.js';

export const STATUSES = {
  working: { label: 'Working', tone: 'good' },
  setup: { label: 'Setup', tone: 'info' },
  idle: { label: 'Idle', tone: '' },
  blocked: { label: 'Blocked', tone: 'warn' },
  unstaffed: { label: 'No operator', tone: 'warn' },
  'off-shift': { label: 'Off shift', tone: '' },
  stopped: { label: 'Planned stop', tone: '' },
  down: { label: 'Down', tone: 'bad' },
};
export type MachineStatus = keyof typeof STATUSES;
export const MACHINE_STATUSES = Object.keys(STATUSES) as MachineStatus[];

export interface Ticket {
  job: JobState;
  late: boolean;
  priority: number;
}

/** What is worked out once for each job, since states share the jobs that have not changed. */
interface KeptTicket extends Ticket {
  due: number;
  since: number;
  /** The position of its machine, or -1. */
  row: number;
  task: Pick<Work, 'step' | 'quantity' | 'usual'> | undefined;
}

const tickets = new WeakMap<JobState, KeptTicket>();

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

export function boardOf(model: Model, state: State, oee: readonly Oee[] = []): Board {
  const catalogue = catalogueOf(model);
  const now = Date.parse(state.at);
  const elsewhere: Ticket[] = [];
  const places = model.machines.map(() => ({
    work: [] as Work[],
    queue: [] as KeptTicket[],
    inbound: [] as Ticket[],
  }));
  for (const job of state.jobs) {
    const ticket = ticketOf(job, now, catalogue);
    if (ticket.row < 0) elsewhere.push(ticket);
    else if (job.status === 'queued') places[ticket.row].queue.push(ticket);
    else if (isOnServer(job)) places[ticket.row].work.push(workOn(ticket, state, catalogue));
    else places[ticket.row].inbound.push(ticket);
  }
  const crew = crewOf(model, state);
  const freeSkills = new Set(crew.flatMap(({ spec, status }) => (status === 'on-shift' ? spec.skills : [])));
  const inTurn = (a: KeptTicket, b: KeptTicket): number =>
    b.priority - a.priority || (a.since || now) - (b.since || now);

  const stations = model.machines.map((spec, m): Station => {
    const { work, queue, inbound } = places[m];
    const given = entryOf(state.machines, spec.id);
    const stop = catalogue.hours.stopAt(spec, now);
    if (queue.some((ticket, i) => i > 0 && inTurn(queue[i - 1], ticket) > 0)) queue.sort(inTurn);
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
      inbound,
    };
  });
  return { stations, crew, elsewhere };
}

function ticketOf(job: JobState, now: number, { products, machineRows }: Catalogue): KeptTicket {
  let ticket = tickets.get(job);
  if (ticket && ticket.late === ticket.due < now) return ticket;
  const due = job.due === undefined ? NaN : Date.parse(job.due);
  ticket = {
    job,
    late: due < now,
    priority: job.priority ?? products.get(job.product)!.priority,
    due,
    since: job.since === undefined ? NaN : Date.parse(job.since),
    row: job.status === 'planned' ? -1 : (machineRows.get(job.machine!) ?? -1),
    task: undefined,
  };
  tickets.set(job, ticket);
  return ticket;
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

function workOn(ticket: KeptTicket, state: State, catalogue: Catalogue): Work {
  const { job, late, priority } = ticket;
  const { model } = catalogue;
  const { step, quantity, usual } = (ticket.task ??= taskOf(job, catalogue));
  return {
    job,
    late,
    priority,
    step,
    quantity,
    usual,
    worked: workedOn(job, state, model) * MILLISECONDS[model.timeUnit],
  };
}

function taskOf(job: JobState, catalogue: Catalogue): NonNullable<KeptTicket['task']> {
  const machine = catalogue.machines.get(job.machine!)!;
  const product = catalogue.products.get(job.product)!;
  const step = product.route.find(({ id }) => id === job.step)!;
  const quantity = job.quantity ?? product.quantity;
  const usual =
    job.status === 'setup'
      ? meanOf(catalogue.setupUnderWay(machine, job.setupFrom, familyOf(product)))
      : momentsOf(step, machine.id, quantity).mean;
  return { step: step.name ?? step.id, quantity, usual: usual * MILLISECONDS[catalogue.model.timeUnit] };
}
