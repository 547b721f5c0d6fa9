/** Where each machine's time goes when it is not working. The books are made up only when the reason changes. */
import { clock } from '../kernel/event-list.js';
import { floats, ints, type Tenant } from '../kernel/tables.js';
import { HINDRANCES } from './ledger.js';
import { countWork } from './machine.js';
import { DOWN, machines, OFF_SHIFT, PLANNED_STOP } from './tables.js';

/** The reasons, which after the first are the `HINDRANCES` in order. */
const NO_WORK = 0;
const NO_OPERATOR = 1;
const REPAIR = 2;
const STOP = 3;
const SHIFT = 4;
export const REASONS = 1 + HINDRANCES.length;

const books = {
  reason: ints(),
  /** When the reason began, and what the machine had worked by then. */
  since: floats(),
  workedBefore: floats(),
  /** Server time spent blocked: under this reason up to `blockedSince`, and under earlier ones. */
  blockedLately: floats(),
  blockedSince: floats(),
  blockedTime: floats(),
};

/** A row for each machine and reason: how long it has held, and the server time that it has cost. */
const reasons = { elapsed: floats(), lost: floats() };

export function createAccounts(tenant: Tenant, machineCount: number): void {
  tenant.use(books, machineCount);
  tenant.use(reasons, machineCount * REASONS);
}

export function clearAccounts(machineCount: number): void {
  for (const column of Object.values(books)) column.fill(0, 0, machineCount);
  for (const column of Object.values(reasons)) column.fill(0, 0, machineCount * REASONS);
}

/** Call it when a machine's stops have changed, or whether it is short of an operator. Of several, the shift counts. */
export function updateReason(machine: number, short: boolean): void {
  const stopped = machines.stopped[machine];
  let reason = short ? NO_OPERATOR : NO_WORK;
  if (stopped & OFF_SHIFT) reason = SHIFT;
  else if (stopped & PLANNED_STOP) reason = STOP;
  else if (stopped & DOWN) reason = REPAIR;
  if (reason === books.reason[machine]) return;
  makeUp(machine);
  books.reason[machine] = reason;
}

export function addBlocked(machine: number, change: number): void {
  books.blockedLately[machine] += machines.blocked[machine] * (clock.now - books.blockedSince[machine]);
  books.blockedSince[machine] = clock.now;
  machines.blocked[machine] += change;
}

function makeUp(machine: number): void {
  countWork(machine);
  addBlocked(machine, 0);
  const reason = books.reason[machine];
  const elapsed = clock.now - books.since[machine];
  const worked = machines.worked[machine] - books.workedBefore[machine];
  // A machine that is stopped would not work if its job could leave.
  const blocked = reason >= REPAIR ? 0 : books.blockedLately[machine];
  reasons.elapsed[machine * REASONS + reason] += elapsed;
  reasons.lost[machine * REASONS + reason] += machines.servers[machine] * elapsed - worked - blocked;
  books.blockedTime[machine] += blocked;
  books.blockedLately[machine] = 0;
  books.since[machine] = clock.now;
  books.workedBefore[machine] = machines.worked[machine];
}

/** How long the reason has held at the machine, in all. @inline */
export function timeUnder(machine: number, reason: number): number {
  const running = books.reason[machine] === reason ? clock.now - books.since[machine] : 0;
  return reasons.elapsed[machine * REASONS + reason] + running;
}

/** Writes the machine's server time so far, in the order of the `SHARES`. */
export function readAccounts(machine: number, times: Float64Array, first: number): void {
  makeUp(machine);
  times[first] = machines.worked[machine] - machines.setupTime[machine];
  times[first + 1] = machines.setupTime[machine];
  times[first + 2] = books.blockedTime[machine];
  for (let reason = 0; reason < REASONS; reason++)
    times[first + 3 + reason] = reasons.lost[machine * REASONS + reason];
}
