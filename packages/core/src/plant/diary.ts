import { clock } from '../kernel/event-list.js';
import { NONE } from '../kernel/tables.js';
import { timeUnder } from './accounts.js';
import { CAUSES, HINDRANCES, type Ledger } from './ledger.js';
import type { Plant } from './plant.js';
import { jobs, operations, products, steps } from './tables.js';
import type { JobNews, Witness } from './witness.js';

const [OPERATOR, PROCESSING, SETUP, BLOCKED, TRANSPORT, OUTSIDE, MATERIAL, UNRELEASED] = (
  ['operator', 'processing', 'setup', 'blocked', 'transport', 'outside', 'material', 'unreleased'] as const
).map((cause) => CAUSES.indexOf(cause));

/** Follows the starting state's jobs through a run, and notes where their time goes and when each step happens. */
export class Diary implements Witness {
  /** In the ledger's layout. A job that is not finished by the cap has no figures that count. */
  readonly entries: Float64Array;
  /** Each step's first start and end; NaN for one that did not happen. Empty unless they were asked for. */
  readonly times: Float64Array;

  /** For each job: the entry that its time is going to, since when, and what it was doing before a pause. */
  private readonly entry: Int32Array;
  private readonly since: Float64Array;
  private readonly activity: Int32Array;
  /** The machine whose hindrances are holding it up, or `NONE`, and how long each had held by `since`. */
  private readonly waitsFor: Int32Array;
  private readonly hindered: Float64Array;
  private readonly firstSum: Int32Array;
  private readonly firstOperation: Int32Array;
  private left = 0;

  constructor(
    private readonly plant: Plant,
    private readonly ledger: Ledger,
    schedule: boolean,
  ) {
    const count = plant.known.length;
    this.entries = new Float64Array(ledger.size);
    this.times = new Float64Array(schedule ? ledger.firstTime[count] : 0);
    [this.entry, this.activity, this.waitsFor] = [0, 0, 0].map(() => new Int32Array(count));
    this.since = new Float64Array(count);
    this.hindered = new Float64Array(count * HINDRANCES.length);
    this.firstSum = Int32Array.from(ledger.firstSum);
    this.firstOperation = Int32Array.from(
      plant.start.jobs,
      ({ product }) => steps.firstOperation[products.firstStep[product]],
    );
  }

  /** Call it before the plant restarts. */
  open(): void {
    this.entries.fill(0);
    this.times.fill(NaN);
    this.entry.fill(UNRELEASED);
    this.since.fill(0);
    this.waitsFor.fill(NONE);
    this.left = this.entry.length;
    this.plant.witness = this.left > 0 ? this : null;
  }

  job(news: JobNews, job: number): void {
    const known = jobs.known[job];
    if (known !== NONE) this.note(news, job, known);
  }

  private note(news: JobNews, job: number, known: number): void {
    const operation = jobs.operation[job];
    switch (news) {
      case 'queued':
        return this.turn(
          known,
          CAUSES.length + operation - this.firstOperation[known],
          operations.machine[operation],
        );
      case 'started':
        if (this.times.length > 0) this.stamp(job, known, 0);
        return this.turn(
          known,
          (this.activity[known] = operations.machine[operation] === NONE ? OUTSIDE : PROCESSING),
          NONE,
        );
      case 'finished':
        if (this.times.length > 0) this.stamp(job, known, 1);
        return;
      case 'setup':
        return this.turn(known, (this.activity[known] = SETUP), NONE);
      case 'paused':
        return this.turn(known, OPERATOR, operations.machine[operation]);
      case 'resumed':
        return this.turn(known, this.activity[known], NONE);
      case 'blocked':
      case 'held':
        return this.turn(known, BLOCKED, NONE);
      case 'waiting':
      case 'moving':
        return this.turn(known, TRANSPORT, NONE);
      case 'short':
        return this.turn(known, MATERIAL, NONE);
      case 'left':
        if (--this.left === 0) this.plant.witness = null;
        return this.turn(known, UNRELEASED, NONE);
    }
  }

  /** Books the job's time up to now, and has what follows go to another entry. */
  private turn(known: number, entry: number, machine: number): void {
    const { entries, hindered } = this;
    const first = this.firstSum[known];
    const before = this.waitsFor[known];
    let time = clock.now - this.since[known];
    if (before !== NONE && time > 0) {
      for (let cause = 0; cause < HINDRANCES.length; cause++) {
        const lost = timeUnder(before, cause + 1) - hindered[known * HINDRANCES.length + cause];
        entries[first + cause] += lost;
        time -= lost;
      }
    }
    entries[first + this.entry[known]] += time;
    this.entry[known] = entry;
    this.since[known] = clock.now;
    this.waitsFor[known] = machine === NONE || !this.plant.machines[machine].hinderable ? NONE : machine;
    if (this.waitsFor[known] === NONE) return;
    for (let cause = 0; cause < HINDRANCES.length; cause++)
      hindered[known * HINDRANCES.length + cause] = timeUnder(machine, cause + 1);
  }

  private stamp(job: number, known: number, end: 0 | 1): void {
    const ahead = jobs.step[job] - this.plant.known[known].next;
    const place = this.ledger.firstTime[known] + 2 * ahead + end;
    if (ahead < 0 || !Number.isNaN(this.times[place])) return;
    this.times[place] = clock.now;
    if (end === 1) return;
    this.entries[this.ledger.firstVisit(known) + jobs.operation[job] - this.firstOperation[known]] = 1;
  }
}
