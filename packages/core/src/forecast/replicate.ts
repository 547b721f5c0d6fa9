import { clock } from '../kernel/event-list.js';
import { LIMITS } from '../model/limits.js';
import { advance } from '../plant/advance.js';
import { deadlocked } from '../plant/deadlock.js';
import { countWork } from '../plant/machine.js';
import { Plant } from '../plant/plant.js';
import { restart } from '../plant/restart.js';
import { jobs, machines, queues } from '../plant/tables.js';
import { clearTotals, isAbove, responsesAbove, totals } from '../plant/totals.js';
import type { Sliced } from './slices.js';
import { Columns, OUTPUT_POINTS, periodsOf, type Study } from './study.js';

/** Events between chances to pause. Few enough to take milliseconds even before the code is optimised. */
const STRETCH = 1000;
/** Events between looks at whether the known jobs are done. */
const RUN_ON_STRETCH = 16;

/** A time at which the run stops to take a reading. */
interface Stop {
  time: number;
  reading: 'start' | 'output' | 'period';
  index: number;
  /** For a period, the days that it covers. */
  days?: number;
}

/** Runs the replications of one study, and writes a row of samples for each. */
export class Replicator {
  private readonly plant: Plant;
  private readonly columns: Columns;
  private readonly stops: Stop[] = [];
  /** The totals when the current period began. */
  private periodOperations = 0;
  private periodResponseTime = 0;

  constructor(private readonly study: Study) {
    const { warmup, horizon, dayLength } = study;
    const { days, daysEach, count } = periodsOf(study);
    this.plant = new Plant(study.model, study.start);
    this.columns = new Columns(study);
    if (warmup > 0) this.stops.push({ time: warmup, reading: 'start', index: 0 });
    for (let index = 0; index < OUTPUT_POINTS; index++) {
      this.stops.push({ time: warmup + horizon * ((index + 1) / OUTPUT_POINTS), reading: 'output', index });
    }
    for (let index = 0; index < count; index++) {
      const end = index + 1 < count ? (index + 1) * daysEach * dayLength : horizon;
      this.stops.push({
        time: warmup + end,
        reading: 'period',
        index,
        days: Math.min(daysEach, days - index * daysEach),
      });
    }
    this.stops.sort((a, b) => a.time - b.time);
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
    const { plant, columns, study } = this;
    restart(plant, study.seed, replication);
    this.periodOperations = this.periodResponseTime = 0;
    let events = STRETCH;
    let budget = STRETCH;
    for (const stop of this.stops) {
      while ((budget = advance(plant, stop.time, budget)) === 0) {
        events += budget = STRETCH;
        yield;
      }
      this.read(stop, row);
    }
    events -= budget;
    this.readHorizon(row);

    for (budget = 0; plant.knownLeft > 0 && budget === 0;) {
      budget = advance(plant, study.cap, RUN_ON_STRETCH);
      events += RUN_ON_STRETCH - budget;
      // An overloaded shop that is nearly full has run as far as it can.
      if (jobs.rows > 0.9 * LIMITS.jobsInShop) break;
      if (events % STRETCH < RUN_ON_STRETCH) yield;
    }
    row[columns.events] = events;
    row[columns.makespan] = plant.finishes.reduce((last, finish) => (finish < last ? last : finish), NaN);
    row.set(plant.finishes, columns.finish);
    if (columns.deadlocked !== undefined) {
      // Finish the instant, as a job that is about to move looks stuck.
      plant.tenant.moveIn();
      while (advance(plant, clock.now, STRETCH) === 0);
      for (const machine of deadlocked(plant)) row[columns.deadlocked + machine] = 1;
    }
    yield;
  }

  private read({ reading, index }: Stop, row: Float64Array): void {
    const { columns } = this;
    if (reading === 'output') {
      row[columns.output + index] = totals.jobs + totals.extraParts;
      if (index + 1 !== OUTPUT_POINTS / 2) return;
      row[columns.earlyGrowth] = totals.arrivals - totals.jobs;
      row[columns.lateArrivals] = -totals.arrivals;
    } else if (reading === 'period') {
      const operations = totals.operations - this.periodOperations;
      row[columns.periodResponse + index] = (totals.responseTime - this.periodResponseTime) / operations;
      this.periodOperations = totals.operations;
      this.periodResponseTime = totals.responseTime;
    } else {
      clearTotals();
      for (let machine = 0; machine < this.plant.machines.length; machine++) {
        machines.longestQueue[machine] = queues.length[machine];
        row[columns.utilization + machine] = -this.utilization(machine);
      }
    }
  }

  private readHorizon(row: Float64Array): void {
    const { columns } = this;
    const response = totals.responseTime / totals.operations;
    row[columns.operations] = totals.operations;
    row[columns.flowTime] = totals.flowTime / totals.jobs;
    row[columns.waitingTime] = totals.waitingTime / totals.jobs;
    row[columns.responseTime] = response;
    row[columns.slowTasks] = totals.operations > 0 ? responsesAbove(response) : 0;
    row[columns.slowShare] = row[columns.slowTasks] / totals.operations;
    row[columns.lateGrowth] = totals.arrivals - totals.jobs - row[columns.earlyGrowth];
    row[columns.lateArrivals] += totals.arrivals;
    for (const { days, index } of this.stops) {
      if (days && isAbove(row[columns.periodResponse + index], response)) row[columns.busyDays] += days;
    }
    for (let machine = 0; machine < this.plant.machines.length; machine++) {
      const utilization = row[columns.utilization + machine] + this.utilization(machine);
      row[columns.utilization + machine] = Math.min(1, utilization);
      row[columns.maxQueue + machine] = machines.longestQueue[machine];
    }
  }

  /** Working time since the start, as a share of the horizon. */
  private utilization(machine: number): number {
    countWork(machine, clock.now);
    return machines.worked[machine] / (this.study.horizon * machines.servers[machine]);
  }
}
