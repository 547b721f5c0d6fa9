import { greatest } from 'd3-array';
import { MILLISECONDS, toInstant } from '../model/time.js';
import { isAbove } from '../plant/totals.js';
import type { State } from '../twin/state.js';
import type { DayForecast, Forecast, JobForecast, MachineForecast } from './result.js';
import type { Samples } from './samples.js';
import type { Sliced } from './slices.js';
import { OUTPUT_POINTS, periodsOf, type Study } from './study.js';
import { warningsOf } from './warnings.js';

export function* summarise(study: Study, state: State | undefined, samples: Samples): Sliced<Forecast> {
  const { model, horizon, warmup, dayLength, cap, replications, seed } = study;
  const { columns } = samples;
  const machines = yield* summariseMachines(study, samples);
  const days = yield* summariseDays(study, samples);
  const jobs = state ? yield* summariseJobs(study, state, samples) : [];
  const output: Forecast['output'] = [
    { time: 0, completed: { mean: 0, ci95: [0, 0], p10: 0, p50: 0, p90: 0 } },
  ];
  for (let point = 1; point <= OUTPUT_POINTS; point++) {
    output.push({
      time: horizon * (point / OUTPUT_POINTS),
      completed: samples.estimate(columns.output + point - 1)!,
    });
    yield;
  }
  const queueing = machines.filter(({ maxQueue }) => maxQueue.mean > 0);
  return {
    at: state?.at ?? null,
    timeUnit: model.timeUnit,
    ...{ horizon, warmup, dayLength, cap, replications, seed },
    events: samples.sum(columns.events),
    completed: output[OUTPUT_POINTS].completed,
    operations: samples.estimate(columns.operations)!,
    flowTime: samples.estimate(columns.flowTime),
    waitingTime: samples.estimate(columns.waitingTime),
    responseTime: samples.estimate(columns.responseTime),
    slowTasks: samples.estimate(columns.slowTasks)!,
    slowShare: samples.estimate(columns.slowShare),
    busyDays: samples.estimate(columns.busyDays)!,
    peakDay: greatest(days, ({ responseTime }) => responseTime?.mean ?? NaN)?.day ?? null,
    bottleneck: greatest(queueing, ({ bottleneckProbability }) => bottleneckProbability)?.id ?? null,
    makespan: samples.estimate(columns.makespan, cap),
    ...{ machines, jobs, days, output },
    warnings: yield* warningsOf(study, samples, jobs),
  };
}

function* summariseMachines({ model }: Study, samples: Samples): Sliced<MachineForecast[]> {
  const { utilization, maxQueue } = samples.columns;
  // Of two machines with equally long queues, the busier is the bottleneck.
  const bottlenecks = yield* winningShares(
    samples,
    model.machines.length,
    (row, m) => row[maxQueue + m] + row[utilization + m] / 2,
  );
  const machines: MachineForecast[] = [];
  for (const [m, { id, name }] of model.machines.entries()) {
    machines.push({
      id,
      ...(name !== undefined && { name }),
      utilization: samples.estimate(utilization + m)!,
      maxQueue: samples.estimate(maxQueue + m)!,
      bottleneckProbability: bottlenecks[m],
      loadRank: 0,
    });
    yield;
  }
  const byLoad = [...machines].sort((a, b) => b.utilization.mean - a.utilization.mean);
  byLoad.forEach((machine, place) => (machine.loadRank = place + 1));
  return machines;
}

function* summariseDays(study: Study, samples: Samples): Sliced<DayForecast[]> {
  const { periodResponse, responseTime } = samples.columns;
  const { days, daysEach, count } = periodsOf(study);
  const peaks = yield* winningShares(samples, count, (row, p) => row[periodResponse + p]);
  const busy = new Float64Array(count);
  for (let r = 0; r < samples.count; r++) {
    const row = samples.row(r);
    for (let p = 0; p < count; p++) busy[p] += +isAbove(row[periodResponse + p], row[responseTime]);
    if (r % 64 === 0) yield;
  }
  const periods: DayForecast[] = [];
  for (let p = 0; p < count; p++) {
    periods.push({
      day: p * daysEach + 1,
      lastDay: Math.min((p + 1) * daysEach, days),
      responseTime: samples.estimate(periodResponse + p),
      busyProbability: busy[p] / samples.count,
      peakProbability: peaks[p],
    });
    yield;
  }
  return periods;
}

function* summariseJobs({ model, start, cap }: Study, state: State, samples: Samples): Sliced<JobForecast[]> {
  const at = Date.parse(state.at);
  const instant = (time: number): string => toInstant(at + time * MILLISECONDS[model.timeUnit]);
  const jobs: JobForecast[] = [];
  for (const [j, { id, product, due }] of state.jobs.entries()) {
    const column = samples.columns.finish + j;
    const remaining = samples.estimate(column, cap);
    jobs.push({
      id,
      product,
      remaining,
      finish: remaining && {
        p10: instant(remaining.p10),
        p50: instant(remaining.p50),
        p90: instant(remaining.p90),
      },
      unfinished: samples.share(column, (finish) => finish === Infinity),
      ...(due !== undefined && {
        due,
        onTime: samples.share(column, (finish) => !isAbove(finish, start.jobs[j].due)),
      }),
    });
    yield;
  }
  return jobs;
}

/** The share of replications in which each entrant scores highest. Those that tie share the win; NaN never wins. */
function* winningShares(
  samples: Samples,
  entrants: number,
  score: (row: Float64Array, entrant: number) => number,
): Sliced<Float64Array> {
  const wins = new Float64Array(entrants);
  for (let r = 0; r < samples.count; r++) {
    const winners = highest(samples.row(r), entrants, score);
    for (const winner of winners) wins[winner] += 1 / winners.length;
    if (r % 16 === 0) yield;
  }
  return wins.map((count) => count / samples.count);
}

function highest(
  row: Float64Array,
  entrants: number,
  score: (row: Float64Array, entrant: number) => number,
): number[] {
  let best = -Infinity;
  let winners: number[] = [];
  for (let entrant = 0; entrant < entrants; entrant++) {
    const value = score(row, entrant);
    if (value === best) winners.push(entrant);
    if (value > best) {
      best = value;
      winners = [entrant];
    }
  }
  return winners;
}
