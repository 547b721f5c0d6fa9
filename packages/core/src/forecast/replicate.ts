import { clock } from '../kernel/event-list.js';
import { LIMITS } from '../model/limits.js';
import { advance } from '../plant/advance.js';
import { deadlocked } from '../plant/deadlock.js';
import { Diary } from '../plant/diary.js';
import { Plant } from '../plant/plant.js';
import { restart } from '../plant/restart.js';
import { jobs } from '../plant/tables.js';
import { Readings } from './readings.js';
import type { Sliced } from '../work/slices.js';
import { Columns, type Study } from './study.js';
import { scalesOf } from './sums.js';

/** Events between chances to pause. Few enough to take milliseconds even before the code is optimised. */
const STRETCH = 1000;
/** Events between looks at whether the known jobs are done. */
const RUN_ON_STRETCH = 16;

/** Runs the replications of one study. It writes a row of samples for each, and keeps the ledger's sums. */
export class Replicator {
  /** Scaled to whole numbers. */
  readonly sums: Float64Array;
  private readonly plant: Plant;
  private readonly columns: Columns;
  private readonly readings: Readings;
  private readonly diary: Diary | undefined;
  private readonly scales: ReturnType<typeof scalesOf>;

  constructor(private readonly study: Study) {
    this.plant = new Plant(study.model, study.start);
    this.columns = new Columns(study);
    this.readings = new Readings(study, this.columns, this.plant);
    this.diary = study.diary ? new Diary(this.plant, this.columns.ledger, study.schedule) : undefined;
    this.sums = new Float64Array(this.columns.ledger.size);
    this.scales = scalesOf(study);
  }

  /** The rows of `count` replications, numbered from `first`. One call must end before the next begins. */
  *run(first: number, count: number): Sliced<Float64Array> {
    const { width } = this.columns;
    const rows = new Float64Array(count * width);
    for (let i = 0; i < count; i++)
      yield* this.replicate(first + i, rows.subarray(i * width, (i + 1) * width));
    return rows;
  }

  private *replicate(replication: number, row: Float64Array): Sliced<void> {
    const { plant, columns, study, readings } = this;
    this.diary?.open();
    restart(plant, study.seed, replication);
    readings.begin(row);
    let events = STRETCH;
    let budget = STRETCH;
    for (const stop of readings.stops) {
      while ((budget = advance(plant, stop.time, budget)) === 0) {
        events += budget = STRETCH;
        yield;
      }
      readings.take(stop);
    }
    events -= budget;

    for (budget = 0; plant.knownLeft > 0 && budget === 0 && clock.now <= study.cap;) {
      budget = advance(plant, study.cap, RUN_ON_STRETCH);
      events += RUN_ON_STRETCH - budget;
      // An overloaded shop that is nearly full has run as far as it can.
      if (jobs.rows > 0.9 * LIMITS.jobsInShop) break;
      if (events % STRETCH < RUN_ON_STRETCH) yield;
    }
    row[columns.events] = events;
    this.readEnd(row);
    yield;
  }

  private readEnd(row: Float64Array): void {
    const { plant, columns, study, diary, scales } = this;
    const { firstSum } = columns.ledger;
    plant.tenant.moveIn();
    this.add(this.readings.shares, 0, firstSum[0], scales.shares);
    let makespan = NaN;
    for (let job = 0; job < plant.finishes.length; job++) {
      const finish = (row[columns.finish + job] =
        plant.finishes[job] > study.cap ? Infinity : plant.finishes[job]);
      if (finish >= 0 && !(makespan > finish)) makespan = finish;
      if (!diary) continue;
      const firstVisit = columns.ledger.firstVisit(job);
      if (finish < Infinity) this.add(diary.entries, firstSum[job], firstVisit, scales.times);
      if (study.schedule) this.add(diary.entries, firstVisit, firstSum[job + 1], 1);
    }
    row[columns.makespan] = makespan;
    plant.orders?.finishes.forEach((finish, order) => {
      row[columns.orderFinish + order] = finish > study.cap ? Infinity : finish;
    });
    if (diary) row.set(diary.times, columns.schedule);
    for (const stock of plant.stocks) row[columns.exhausted + stock.row] = +stock.exhausted;
    if (columns.deadlocked === undefined) return;
    // Finish the instant, as a job that is about to move looks stuck.
    while (advance(plant, clock.now, STRETCH) === 0);
    for (const machine of deadlocked(plant)) row[columns.deadlocked + machine] = 1;
  }

  private add(values: Float64Array, first: number, end: number, scale: number): void {
    for (let i = first; i < end; i++) this.sums[i] += Math.floor(values[i] * scale + 0.5);
  }
}
