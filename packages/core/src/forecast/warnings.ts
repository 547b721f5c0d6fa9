/** What a reader must know before trusting a forecast's figures. */
import { sum } from 'd3-array';
import { catalogueOf } from '../model/catalogue.js';
import { distributionOf } from '../model/duration.js';
import { isDated } from '../model/hours.js';
import { MILLISECONDS } from '../model/time.js';
import { count, listed, percent, shown } from '../model/wording.js';
import { lawUnderWay } from '../plant/under-way.js';
import type { Distribution } from '../random/distribution.js';
import { Remainder } from '../random/remainder.js';
import { offeredLoads, routeTime } from './load.js';
import type { JobForecast, Warning } from './result.js';
import type { Samples } from './samples.js';
import type { Sliced } from '../work/slices.js';
import type { Study } from './study.js';

export function* warningsOf(study: Study, samples: Samples, jobs: JobForecast[]): Sliced<Warning[]> {
  const stuck = [deadlock(study, samples), staysDown(study), outOfStock(study, samples)].filter(
    (warning) => warning !== undefined,
  );
  yield;
  // A stuck shop piles up work too, but that has its cause already.
  const overload =
    overloadByRates(study) ?? (stuck.length > 0 ? undefined : overloadByGrowth(study, samples));
  yield;
  return [overload, ...stuck, ...assumptions(study), overdue(study), unfinished(study, samples, jobs)].filter(
    (warning) => warning !== undefined,
  );
}

function overloadByRates(study: Study): Warning | undefined {
  const { model } = study;
  // Only clockwork can keep up with a load of exactly 1.
  const random = model.products.some(({ arrivals, route }) =>
    [
      arrivals,
      ...route.flatMap(({ on, perPiece = {} }) => [...Object.values(on), ...Object.values(perPiece)]),
    ].some((duration) => typeof duration === 'object'),
  );
  const loads = offeredLoads(study, new Set(stayingDown(study)));
  const overloaded = model.machines
    .map(({ id }, m) => ({ id, load: loads[m] }))
    .filter(({ load }) => load > (random ? 1 - 1e-9 : 1 + 1e-9))
    .sort((a, b) => b.load - a.load);
  if (overloaded.length === 0) return undefined;
  const machines = overloaded.map(({ id }) => id);
  const others = machines.length > 1 ? `, and too much also to ${listed(machines.slice(1))}` : '';
  const message =
    `The shop is overloaded: arrivals bring ${shown(machines[0])} ${percent(overloaded[0].load)} of the work that ` +
    `it can do${others}. Queues grow without end, so waiting times depend on the horizon.`;
  return { code: 'overloaded', message, machines };
}

/** Catches what rates miss, such as capacity lost to blocking. A shop that is only filling up slows its growth. */
function overloadByGrowth({ model, horizon }: Study, samples: Samples): Warning | undefined {
  const { earlyGrowth, lateGrowth, lateArrivals } = samples.columns;
  const growth = samples.estimate(lateGrowth)!;
  const steady = growth.ci95[0] > 0.75 * samples.mean(earlyGrowth);
  // The jobs in the shop rise and fall by whole loads.
  const loads = sum(model.hauls, ({ lot }) => lot);
  const large = growth.p10 > loads + Math.max(5, 0.02 * samples.mean(lateArrivals));
  if (!steady || !large) return undefined;
  const flowing = model.products.filter(({ arrivals }) => arrivals !== undefined);
  // Work also piles up over every night and weekend.
  const cycle = isDated(model) ? (7 * MILLISECONDS.d) / MILLISECONDS[model.timeUnit] : 0;
  if (flowing.some((product) => horizon < 10 * Math.max(cycle, routeTime(product)))) return undefined;
  const message =
    `The shop is overloaded: work arrives faster than it leaves, by ${count(growth.mean)} jobs in the second ` +
    'half of the horizon. Waiting times depend on the horizon.';
  return { code: 'overloaded', message };
}

function deadlock({ model }: Study, samples: Samples): Warning | undefined {
  const { deadlocked } = samples.columns;
  if (deadlocked === undefined) return undefined;
  const inCycle = new Set<number>();
  let runs = 0;
  for (let r = 0; r < samples.count; r++) {
    const flags = samples.row(r).subarray(deadlocked, deadlocked + model.machines.length);
    if (!flags.includes(1)) continue;
    runs++;
    flags.forEach((flag, m) => flag && inCycle.add(m));
  }
  if (runs === 0) return undefined;
  const machines = model.machines.filter((_, m) => inCycle.has(m)).map(({ id }) => id);
  const message =
    `Deadlock in ${percent(runs / samples.count)} of runs: ${listed(machines)} each hold a job that waits for ` +
    'another of them, and never move again. Raise a queueLimit among them, or change a route.';
  return { code: 'deadlock', message, machines };
}

function stayingDown({ model, start }: Study): string[] {
  return model.machines.filter((_, m) => start.machines[m].staysDown).map(({ id }) => id);
}

function staysDown(study: Study): Warning | undefined {
  const machines = stayingDown(study);
  if (machines.length === 0) return undefined;
  const message = `Down, and assumed to stay down: ${listed(machines)}. Give "failures" in the model to forecast a repair.`;
  return { code: 'stays-down', message, machines };
}

const ASSUMED = [
  ['stale', 'isStale', 'No signal from', 'Each is assumed to have gone on as it was last seen.'],
  [
    'inferred',
    'isInferred',
    'Only status and counts come from',
    'Each is assumed to work through its queue in order.',
  ],
] as const;

function assumptions({ model, start }: Study): Warning[] {
  return ASSUMED.flatMap(([code, key, lead, assumption]) => {
    const machines = model.machines.filter((_, m) => start.machines[m][key]).map(({ id }) => id);
    return machines.length > 0
      ? { code, message: `${lead} ${listed(machines)}. ${assumption}`, machines }
      : [];
  });
}

function outOfStock({ model }: Study, samples: Samples): Warning | undefined {
  const materials = model.materials
    .filter((_, m) => samples.sum(samples.columns.exhausted + m) > 0)
    .map(({ id }) => id);
  if (materials.length === 0) return undefined;
  const message = `Out of stock in some or all runs, with jobs waiting and no delivery to come: ${listed(materials)}.`;
  return { code: 'out-of-stock', message, materials };
}

function overdue({ model, start }: Study): Warning | undefined {
  const isOverdue = (law: Distribution | undefined, spent = 0): boolean =>
    law !== undefined && spent > 0 && new Remainder(law, spent).overdue;
  const jobs = start.jobs
    .filter((job) => isOverdue(lawUnderWay(catalogueOf(model), job), job.worked))
    .map(({ id }) => id);
  const machines = model.machines
    .filter(({ failures }, m) =>
      isOverdue(failures && distributionOf(failures.repair), start.machines[m].downFor),
    )
    .map(({ id }) => id);
  const parts = [
    jobs.length > 0 && `work on ${listed(jobs)}`,
    machines.length > 0 && `repair of ${listed(machines)}`,
  ];
  const what = parts.filter(Boolean).join(', and ');
  if (!what) return undefined;
  const message = `Overdue: ${what} has taken longer than the model allows, so what remains of it is a guess.`;
  return { code: 'overdue', message, jobs, machines };
}

/** A long tail reaches the cap in a few runs, which is no fault, and is beyond the p90. */
const FEW_RUNS = 0.05;

function unfinished({ model, cap }: Study, samples: Samples, forecasts: JobForecast[]): Warning | undefined {
  const jobs = forecasts.filter((job) => job.unfinished > FEW_RUNS).map(({ id }) => id);
  const orders = model.orders
    .filter((_, o) => samples.share(samples.columns.orderFinish + o, (time) => time === Infinity) > FEW_RUNS)
    .map(({ id }) => id);
  if (jobs.length + orders.length === 0) return undefined;
  const message = `Still unfinished after ${count(cap)} ${model.timeUnit} in some or all runs: ${listed([...orders, ...jobs])}.`;
  return { code: 'unfinished', message, jobs, ...(orders.length > 0 && { orders }) };
}
