import { createEvents } from '../kernel/event-list.js';
import { NONE } from '../kernel/tables.js';
import type { Model } from '../model/schema.js';
import { createAccounts } from './accounts.js';
import { Fleet } from './fleet/fleet.js';
import { knownJobs, loadsOf, type KnownJob } from './known-jobs.js';
import { Layout } from './layout.js';
import type { Skill } from './operators.js';
import { Orders } from './orders.js';
import type { Start } from './start.js';
import { jobs, machines, products, steps } from './tables.js';
import { createTotals } from './totals.js';
import type { Witness } from './witness.js';

/**
 * A shop built for simulation: plain data, here and in the tables, which the other files of this folder act on.
 * It is built once, and restarted for each replication. Time is in the model's unit, and is zero at the start.
 */
export class Plant extends Layout {
  witness: Witness | null = null;
  /** Whether the witness is hearing what the starting state says already. */
  retelling = false;

  /** The top of the stack of machines that have a choice to make at this instant. */
  awake = NONE;
  /** Whether machines may choose at once, because nothing else at this instant could change their choice. */
  prompt = false;
  /** Jobs that have finished a step at this instant, and choose their next machine when the others have too. */
  readonly leavers: number[] = [];
  /** The skills for which an operator or a need has turned up at this instant. */
  readonly stirred: Skill[] = [];
  /** The rows of the jobs table that are this plant's. */
  jobRows = 0;
  /** Roughly how many jobs are off the machines at once. With none, jobs need no slots. */
  readonly delays: number;
  tickets = NaN;
  /** The time that it is running to. */
  until = NaN;

  /** The starting state's jobs in its order; those released by longest wait; the rest by release. */
  readonly known: readonly KnownJob[];
  readonly onFloor: readonly KnownJob[];
  readonly planned: readonly KnownJob[];
  /** Those on servers, a list for each server. */
  readonly loads: readonly KnownJob[][];
  plannedReleased = 0;
  /** When each of the starting state's jobs finished; Infinity until it does, and NaN if it was scrapped. */
  readonly finishes: Float64Array;
  /** How many of them could finish at all, and how many of those, and of the orders, have yet to. */
  readonly finishable: number;
  knownLeft = 0;

  /** For each product that is a tray, the pieces on the one that is being filled. */
  inTrays: number[] = [];
  readonly hasChores = this.products.some(({ isChore }) => isChore);
  readonly hasChangeovers = this.products.some(({ changeover }) => changeover !== NONE);
  readonly hasRails = this.catalogue.model.operators.some(({ rail }) => rail);
  readonly orders: Orders | null;
  readonly fleet: Fleet | null;

  seed = 0;
  replication = 0;
  /** Where the draws of this replication begin in each job's stream. */
  streamStart = 0;

  constructor(model: Model, start: Start) {
    super(model, start);
    this.delays =
      this.steps.filter((_, step) => steps.delay[step] > NONE).length +
      start.jobs.filter(({ status }) => status === 'moving').length;
    createEvents(this.tenant, this.firstJobSlot, this.delays);
    createTotals(this.tenant);
    createAccounts(this.tenant, this.machines.length);
    this.tenant.use(jobs, this.jobRows);
    this.known = knownJobs(this);
    const ahead = ({ status, released }: KnownJob): boolean => status === 'planned' && released >= 0;
    this.onFloor = this.known.filter((job) => !ahead(job)).sort((a, b) => a.since - b.since);
    this.planned = this.known.filter(ahead).sort((a, b) => a.released - b.released);
    this.loads = loadsOf(this.onFloor);
    this.finishable = this.known.filter(({ stranded }) => !stranded).length;
    this.finishes = new Float64Array(this.known.length);
    this.orders = model.orders.length > 0 ? new Orders(this, this.orderSlot) : null;
    this.fleet = model.agvs.length > 0 ? new Fleet(this, this.orderSlot + 1) : null;
  }

  /** Has the machine make its choices, once everything that is due at this instant has happened. */
  wake(machine: number): void {
    if (machines.awake[machine] === 1) return;
    machines.awake[machine] = 1;
    machines.nextAwake[machine] = this.awake;
    this.awake = machine;
  }

  dueOf(job: number): number {
    const known = jobs.known[job];
    return known === NONE
      ? jobs.released[job] + products.dueAfter[steps.product[jobs.step[job]]]
      : this.known[known].due;
  }
}
