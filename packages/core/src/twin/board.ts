/** What the views show of each machine, worked out from a state. Times are in milliseconds. */
import { group, sort } from 'd3-array';
import { catalogueOf } from '../model/catalogue.js';
import type { MachineSpec, Model } from '../model/schema.js';
import { crewOf, type Member } from './crew.js';
import { entryOf, isAtWork, isOnServer, type JobState, type MachineState, type State } from './state.js';
import { Ticket, type Present } from './ticket.js';

export const STATUSES = {
  working: { label: 'Working', tone: 'good' },
  setup: { label: 'Setup', tone: 'info' },
  idle: { label: 'Idle', tone: '' },
  blocked: { label: 'Blocked', tone: 'warn' },
  unstaffed: { label: 'No operator', tone: 'warn' },
  'off-shift': { label: 'Off shift', tone: '' },
  stopped: { label: 'Planned stop', tone: '' },
  down: { label: 'Down', tone: 'bad' },
  stale: { label: 'No signal', tone: 'warn' },
};
export type MachineStatus = keyof typeof STATUSES;
export const MACHINE_STATUSES = Object.keys(STATUSES) as MachineStatus[];

/** The jobs at a machine. While they are unchanged, so are these lists. */
interface Place {
  work: Ticket[];
  /** By priority, then the longest wait. */
  queue: Ticket[];
  inbound: Ticket[];
}

export interface Station extends Place {
  spec: MachineSpec;
  status: MachineStatus;
  /** Its status in words. */
  label: string;
  /** What the state says of it. */
  given: MachineState | undefined;
  /** The name of the planned stop that it is in. */
  stop: string | undefined;
}

export interface Board {
  stations: Station[];
  crew: Member[];
  /** Jobs at no machine: still to be released, between steps, or away. */
  elsewhere: Ticket[];
}

/**
 * Makes the board of one state after another. States share the jobs that have not changed, and keep them in order,
 * so a board costs little more than its changes. Only the latest board is valid.
 */
export class Boards {
  private readonly present: Present;
  private readonly known = new WeakSet<JobState>();
  private readonly places: Place[];
  private elsewhere: Ticket[] = [];
  /** The last state's jobs, and each one's ticket and machine. The row after the machines' is for elsewhere. */
  private listed = { jobs: [] as readonly JobState[], tickets: [] as Ticket[], rows: new Int32Array() };

  constructor(readonly model: Model) {
    this.present = { catalogue: catalogueOf(model), state: undefined as never, now: NaN };
    this.places = model.machines.map(() => ({ work: [], queue: [], inbound: [] }));
  }

  next(state: State): Board {
    const { model, present } = this;
    const { hours } = present.catalogue;
    const now = Date.parse(state.at);
    Object.assign(present, { state, now });
    this.sortOut(this.list(state.jobs));
    const crew = crewOf(model, state);
    const freeSkills = new Set(
      crew.flatMap(({ spec, status }) => (status === 'on-shift' ? spec.skills : [])),
    );

    const stations = model.machines.map((spec, m): Station => {
      const { work, queue, inbound } = this.places[m];
      const given = entryOf(state.machines, spec.id);
      const stop = hours.stopAt(spec, now);
      const short = spec.operator !== undefined && queue.length > 0 && !freeSkills.has(spec.operator.skill);
      const seen = stop ? 'stopped' : statusOf(spec, work, hours.isOnShift(spec, now), short);
      const reported =
        given?.status === 'down' ? 'down' : given?.activity === 'working' ? 'working' : undefined;
      const status = given?.staleSince ? 'stale' : (reported ?? seen);
      const label =
        status === 'unstaffed' && present.catalogue.isOnRail(spec)
          ? 'Waits for robot'
          : STATUSES[status].label;
      return { spec, status, label, given, stop: stop?.name, work, queue, inbound };
    });
    return { stations, crew, elsewhere: this.elsewhere };
  }

  /** Returns a flag for each row that has gained or lost a job. */
  private list(jobs: readonly JobState[]): Uint8Array {
    const { listed: old, places, known, present } = this;
    const [tickets, rows] = [[] as Ticket[], new Int32Array(jobs.length)];
    const changed = new Uint8Array(places.length + 1);
    let next = 0;
    for (let j = 0; j < jobs.length; j++) {
      const job = jobs[j];
      const found = old.jobs[next] === job ? next : known.has(job) ? old.jobs.indexOf(job, next) : -1;
      if (found >= 0) {
        while (next < found) changed[old.rows[next++]] = 1;
        tickets.push(old.tickets[next]);
        rows[j] = old.rows[next++];
      } else {
        known.add(job);
        tickets.push(new Ticket(job, present));
        rows[j] =
          present.catalogue.machineRows.get(job.status === 'planned' ? '' : job.machine!) ?? places.length;
        changed[rows[j]] = 1;
      }
    }
    while (next < old.jobs.length) changed[old.rows[next++]] = 1;
    this.listed = { jobs, tickets, rows };
    return changed;
  }

  private sortOut(changed: Uint8Array): void {
    const { tickets, rows } = this.listed;
    const byRow = new Map<number, Ticket[]>();
    changed.forEach((flag, row) => flag && byRow.set(row, []));
    for (let j = 0; j < rows.length; j++) if (changed[rows[j]]) byRow.get(rows[j])!.push(tickets[j]);
    for (const [row, here] of byRow) {
      if (row === this.places.length) this.elsewhere = here;
      else this.places[row] = placeOf(here, this.places[row]);
    }
  }
}

function placeOf(here: Ticket[], before: Place): Place {
  const queued = here.filter(({ job }) => job.status === 'queued');
  const isSame =
    queued.length === before.queue.length && queued.every((ticket, i) => ticket === before.queue[i]);
  return {
    work: here.filter(({ job }) => isOnServer(job)),
    queue: isSame
      ? before.queue
      : sort(
          queued,
          ({ priority }) => -priority,
          ({ since }) => since,
        ),
    inbound: here.filter(({ job }) => job.status === 'moving'),
  };
}

/** A machine's work by server: each is one job, or a batch with its longest job first. */
export function loadsOf({ spec: { batch, servers }, work }: Station): Ticket[][] {
  if (!batch) return work.map((one) => [one]);
  const batches = group(work, ({ job }) => `${job.status} ${servers > 1 ? job.since : ''}`);
  return Array.from(batches.values(), (jobs) => jobs.sort((a, b) => b.usual - a.usual));
}

/** Of a machine that is neither down nor in a planned stop. `short` is whether its queue lacks an operator. */
function statusOf(
  { atShiftEnd, operator }: MachineSpec,
  work: Ticket[],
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
