/** A log as it stood at one instant. All learning goes through this, so nothing later can leak in. */
import type { EventLog } from '../logs/event-log.js';
import { groupOf, groupRows, type Groups } from './sorting.js';

/** When some rows' jobs were ready for them, began and ended. Each is in order of its own. */
export interface Timeline {
  arrivals: Float64Array;
  starts: Float64Array;
  ends: Float64Array;
}

/** Times are in milliseconds. Columns have the log's rows, and those that had not begun are in no group. */
export class View {
  readonly start: Float64Array;
  /** Infinity for work that is still going on. */
  readonly end: Float64Array;
  /** When each row's job was ready for it, or its start if that is not known. Set by `settle()`. */
  readonly ready: Float64Array;
  /** 0 where the row's start or end is a guess that says nothing of how long it took. */
  readonly timed: Uint8Array;
  /** A row that names no machine has one that is named after its activity. */
  readonly machine: Int32Array;
  readonly machineNames: string[];
  /** Each job's rows are in order of time. */
  readonly byJob: Groups;
  /** In order of start, once settled. */
  readonly byMachine: Groups;
  /** For each job. One with no rows here is known only if it has been released. */
  readonly product: Int32Array;
  readonly released: Float64Array;
  readonly due: Float64Array;
  /** The first instant on record. */
  from = Infinity;
  readonly notes: string[] = [];

  constructor(
    readonly log: EventLog,
    readonly at: number,
  ) {
    const { size, names } = log;
    this.start = log.start.map((start, row) => (Number.isNaN(start) ? log.end[row] : start));
    this.end = log.end.map((end) => (end <= at ? end : Infinity));
    this.ready = new Float64Array(size);
    this.timed = Uint8Array.from(log.start, (start) => +!Number.isNaN(start));
    this.machineNames = [...new Set([...names.machine, ...names.activity])];
    const rowsByName = new Map(this.machineNames.map((name, row) => [name, row]));
    const standIns = names.activity.map((name) => rowsByName.get(name)!);
    this.machine = log.machine.map((machine, row) => (machine < 0 ? standIns[log.activity[row]] : machine));

    const { start, end } = this;
    this.byJob = groupRows(size, names.job.length, (row) => (start[row] <= at ? log.job[row] : -1));
    this.byMachine = groupRows(size, this.machineNames.length, (row) =>
      start[row] <= at ? this.machine[row] : -1,
    );
    const inOrder = (a: number, b: number): number => start[a] - start[b] || end[a] - end[b] || a - b;
    for (let job = 0; job < names.job.length; job++) sortIfNeeded(groupOf(this.byJob, job), inOrder);

    this.product = new Int32Array(names.job.length).fill(-1);
    [this.released, this.due] = [0, 0].map(() => new Float64Array(names.job.length).fill(NaN));
    for (let row = 0; row < size; row++) if (start[row] <= at || log.released[row] <= at) this.noteOrder(row);
  }

  /** Whether the job had been released or had begun. */
  knows(job: number): boolean {
    return this.byJob.first[job + 1] > this.byJob.first[job] || this.released[job] <= this.at;
  }

  /** To be called once the gaps in the record are filled. */
  settle(): void {
    const { log, start, end, ready, byJob, byMachine, released } = this;
    byJob.rows.forEach((row, i) => {
      const time = i > byJob.first[log.job[row]] ? end[byJob.rows[i - 1]] : released[log.job[row]];
      ready[row] = time < start[row] ? time : start[row];
    });
    const inTurn = (a: number, b: number): number =>
      start[a] - start[b] || ready[a] - ready[b] || end[a] - end[b] || 0;
    this.machineNames.forEach((_, machine) => sortIfNeeded(groupOf(byMachine, machine), inTurn));
  }

  timelineOf(rows: Int32Array): Timeline {
    const [arrivals, starts, ends] = [this.ready, this.start, this.end].map((column) =>
      this.sorted(column, rows),
    );
    return { arrivals, starts, ends };
  }

  /** A column's values in some rows, in order. */
  sorted(column: Float64Array, rows: Int32Array): Float64Array {
    const values = new Float64Array(rows.length);
    for (let i = 0; i < rows.length; i++) values[i] = column[rows[i]];
    return values.sort();
  }

  private noteOrder(row: number): void {
    const { log, at, start } = this;
    const job = log.job[row];
    if (this.product[job] < 0) this.product[job] = log.product[row];
    if (log.released[row] <= at && !(this.released[job] < log.released[row]))
      this.released[job] = log.released[row];
    if (!Number.isNaN(log.due[row]) && !(this.due[job] > log.due[row])) this.due[job] = log.due[row];
    if (start[row] <= at && start[row] < this.from) this.from = start[row];
  }
}

function sortIfNeeded(rows: Int32Array, order: (a: number, b: number) => number): void {
  for (let i = 1; i < rows.length; i++) if (order(rows[i - 1], rows[i]) > 0) return void rows.sort(order);
}
