import { isAbove } from '../model/time.js';
import { readAccounts } from '../plant/accounts.js';
import { AGV_FIGURES, SHARES } from '../plant/ledger.js';
import { openJobs } from '../plant/open-jobs.js';
import { timeWorked } from '../plant/operators.js';
import type { Plant } from '../plant/plant.js';
import { machines, operations, queues, steps } from '../plant/tables.js';
import { clearTotals, responsesAbove, totals } from '../plant/totals.js';
import { OUTPUT_POINTS, periodsOf, type Columns, type Study } from './study.js';

/** A time at which the run stops to take a reading. */
interface Stop {
  time: number;
  reading: 'start' | 'output' | 'period' | 'horizon' | 'target';
  index: number;
  /** For a period, the days that it covers. */
  days?: number;
}

/** Reads a running plant's shop figures into a replication's row. */
export class Readings {
  readonly stops: Stop[] = [];
  /** The `SHARES` of each machine over the horizon. */
  readonly shares: Float64Array;
  private readonly atStart: Float64Array;
  private row: Float64Array = new Float64Array();
  /** The totals when the current period began, and the parts of the warm-up. */
  private periodOperations = 0;
  private periodResponseTime = 0;
  private earlyParts = 0;

  constructor(
    private readonly study: Study,
    private readonly columns: Columns,
    private readonly plant: Plant,
  ) {
    const { warmup, horizon, dayLength, targets } = study;
    const { days, daysEach, count } = periodsOf(study);
    this.shares = new Float64Array(columns.ledger.firstSum[0]);
    this.atStart = new Float64Array(this.shares.length);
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
    this.stops.push({ time: warmup + horizon, reading: 'horizon', index: 0 });
    targets.forEach(({ time }, index) => this.stops.push({ time, reading: 'target', index }));
    this.stops.sort((a, b) => a.time - b.time);
  }

  begin(row: Float64Array): void {
    this.row = row;
    this.periodOperations = this.periodResponseTime = this.earlyParts = 0;
  }

  take({ reading, index }: Stop): void {
    const { columns, row } = this;
    if (reading === 'output') {
      row[columns.output + index] = totals.parts;
      if (index + 1 !== OUTPUT_POINTS / 2) return;
      row[columns.earlyGrowth] = growth();
      row[columns.lateArrivals] = -totals.arrivals;
    } else if (reading === 'period') {
      const operations = totals.operations - this.periodOperations;
      row[columns.periodResponse + index] = (totals.responseTime - this.periodResponseTime) / operations;
      this.periodOperations = totals.operations;
      this.periodResponseTime = totals.responseTime;
    } else if (reading === 'target') {
      row[columns.target + index] = this.earlyParts + totals.parts;
    } else if (reading === 'start') {
      this.takeStart();
      this.addHandling(-1);
    } else {
      this.takeTotals();
      this.takeResources();
      this.addHandling(1);
    }
  }

  private takeStart(): void {
    const { plant, columns, row } = this;
    this.earlyParts = totals.parts;
    clearTotals();
    for (let machine = 0; machine < plant.machines.length; machine++) {
      machines.longestQueue[machine] = queues.length[machine];
      readAccounts(machine, this.atStart, machine * SHARES.length);
    }
    for (let operator = 0; operator < plant.skillsByOperator.length; operator++)
      row[columns.operatorLoad + operator] = -timeWorked(operator);
    for (const stock of plant.stocks) stock.ranShort = queues.length[stock.queue] > 0;
    // A source that has run dry finds that out again.
    for (const machine of plant.sources) plant.wake(machine);
  }

  /** Adds the figures so far of lines and AGVs, times `sign`. */
  private addHandling(sign: number): void {
    const { plant, columns, row } = this;
    const { parts, travel, agvs } = columns;
    plant.fleet?.agvs.forEach((agv, a) => agv.addFigures(row, agvs + AGV_FIGURES * a, sign));
    if (parts === undefined) return;
    for (let machine = 0; machine < plant.machines.length; machine++)
      row[travel! + machine] += sign * machines.travelTime[machine];
    for (let operation = 0; operation < plant.operationCount; operation++) {
      const done = operations.done[operation];
      if (done > 0 && !plant.products[steps.product[operations.step[operation]]].isChore)
        row[parts + operations.machine[operation]] += sign * done;
    }
  }

  private takeTotals(): void {
    const { columns, row } = this;
    const response = totals.responseTime / totals.operations;
    row[columns.operations] = totals.operations;
    row[columns.scrapped] = totals.scrappedParts;
    row[columns.flowTime] = totals.flowTime / totals.jobs;
    row[columns.waitingTime] = totals.waitingTime / totals.jobs;
    const open = openJobs(this.plant);
    row[columns.flowTimeOfAll] = (totals.flowTime + open.flowTime) / (totals.jobs + open.jobs);
    row[columns.waitingTimeOfAll] = (totals.waitingTime + open.waitingTime) / (totals.jobs + open.jobs);
    row[columns.responseTime] = response;
    row[columns.slowTasks] = totals.operations > 0 ? responsesAbove(response) : 0;
    row[columns.slowShare] = row[columns.slowTasks] / totals.operations;
    row[columns.lateGrowth] = growth() - row[columns.earlyGrowth];
    row[columns.lateArrivals] += totals.arrivals;
    for (const { days, index } of this.stops) {
      if (days && isAbove(row[columns.periodResponse + index], response)) row[columns.busyDays] += days;
    }
  }

  private takeResources(): void {
    const { plant, columns, row, shares, atStart } = this;
    const { horizon } = this.study;
    for (let machine = 0, first = 0; machine < plant.machines.length; machine++, first += SHARES.length) {
      readAccounts(machine, shares, first);
      const serverTime = horizon * machines.servers[machine];
      for (let i = first; i < first + SHARES.length; i++) shares[i] = (shares[i] - atStart[i]) / serverTime;
      row[columns.utilization + machine] = Math.min(1, shares[first] + shares[first + 1]);
      row[columns.maxQueue + machine] = machines.longestQueue[machine];
    }
    for (let operator = 0; operator < plant.skillsByOperator.length; operator++) {
      const column = columns.operatorLoad + operator;
      row[column] = Math.min(1, (row[column] + timeWorked(operator)) / horizon);
    }
    for (const { row: material, amount, ranShort } of plant.stocks) {
      row[columns.stock + material] = Math.max(0, amount);
      row[columns.shortage + material] = +ranShort;
    }
  }
}

function growth(): number {
  return totals.arrivals - totals.jobs - totals.lostJobs;
}
