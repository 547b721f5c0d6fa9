import { greatest } from 'd3-array';
import { catalogueOf } from '../model/catalogue.js';
import { isAbove, toInstant } from '../model/time.js';
import { SHARES } from '../plant/ledger.js';
import type { State } from '../twin/state.js';
import type { DayForecast, Forecast, MachineForecast, TargetForecast } from './result.js';
import type { Samples } from './samples.js';
import type { Sliced } from '../work/slices.js';
import { OUTPUT_POINTS, periodsOf, type Study } from './study.js';
import { summariseJobs } from './summarise-jobs.js';
import { scalesOf } from './sums.js';
import { warningsOf } from './warnings.js';

export function* summarise(state: State | undefined, samples: Samples): Sliced<Forecast> {
  const { study, columns, count: replications } = samples;
  const { model, horizon, warmup, dayLength, cap, seed } = study;
  const machines = yield* summariseMachines(study, samples);
  const days = yield* summariseDays(study, samples);
  const jobs = state ? yield* summariseJobs(state, samples) : [];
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
    scrapped: samples.estimate(columns.scrapped)!,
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
    ...{ machines, jobs, orders: [], lines: [], agvs: [] },
    operators: model.operators.map((spec, o) => ({
      ...named(spec),
      utilization: samples.estimate(columns.operatorLoad + o)!,
    })),
    materials: model.materials.map((spec, m) => ({
      ...named(spec),
      shortage: samples.mean(columns.shortage + m),
      stock: samples.estimate(columns.stock + m)!,
    })),
    targets: summariseTargets(study, state, samples),
    ...{ days, output },
    warnings: yield* warningsOf(study, samples, jobs),
  };
}

function* summariseMachines(study: Study, samples: Samples): Sliced<MachineForecast[]> {
  const { model } = study;
  const whole = scalesOf(study).shares * samples.count;
  const { utilization, maxQueue } = samples.columns;
  // What an AGV brings goes on in loads, and a robot is called from several places at once. Neither queue tells of a machine's pace.
  const hauled = new Set<string>();
  for (const { route } of model.products) {
    let isHauled = false;
    for (const { haul, on } of route)
      if ((isHauled ||= haul !== undefined)) for (const id in on) hauled.add(id);
  }
  const longest = model.machines.map((spec) =>
    hauled.has(spec.id) || catalogueOf(model).isOnRail(spec) ? 1 : Infinity,
  );
  // Of two machines with equally long queues, the busier is the bottleneck.
  const bottlenecks = yield* winningShares(
    samples,
    model.machines.length,
    (row, m) => Math.min(row[maxQueue + m], longest[m]) + row[utilization + m] / 2,
  );
  const machines: MachineForecast[] = [];
  for (const [m, spec] of model.machines.entries()) {
    const shares = SHARES.map((share, s) => [
      share,
      Math.max(0, samples.sums[m * SHARES.length + s]) / whole,
    ]);
    machines.push({
      ...named(spec),
      utilization: samples.estimate(utilization + m)!,
      shares: Object.fromEntries(shares) as MachineForecast['shares'],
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

function summariseTargets(
  { model, targets }: Study,
  state: State | undefined,
  samples: Samples,
): TargetForecast[] {
  return targets.map(({ per, name, from, to }, t) => {
    const column = samples.columns.target + t;
    const made = state!.made?.[per] ?? 0;
    const countedSince = state!.made ? state!.made.since : state!.at;
    const target = model.targets![per];
    const { mean, ci95, p10, p50, p90 } = samples.estimate(column)!;
    return {
      per,
      ...(name !== undefined && { name }),
      from: toInstant(from),
      to: toInstant(to),
      made,
      ...(Date.parse(countedSince ?? '') > from && { countedSince }),
      total: {
        mean: made + mean,
        ci95: [made + ci95[0], made + ci95[1]],
        p10: made + p10,
        p50: made + p50,
        p90: made + p90,
      },
      ...(target !== undefined && { target, chance: samples.share(column, (more) => made + more >= target) }),
    };
  });
}

export function named({ id, name }: { id: string; name?: string }): { id: string; name?: string } {
  return name === undefined ? { id } : { id, name };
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
