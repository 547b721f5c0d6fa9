import { max } from 'd3-array';
import { catalogueOf } from '../model/catalogue.js';
import { meanOf } from '../model/duration.js';
import { flowOf } from '../model/flow.js';
import { LIMITS } from '../model/limits.js';
import { byUrgency } from '../model/logistics/orders.js';
import type { Model } from '../model/schema.js';
import { MILLISECONDS } from '../model/time.js';
import type { Start } from '../plant/start.js';
import { capacitiesOf, routeTime, timesOf } from './load.js';

/** The operations that the known jobs and orders still need, and roughly how long they alone would take. */
export function backlogOf(model: Model, start: Start): { clearing: number; operations: number } {
  const { machineRows } = catalogueOf(model);
  const work = new Float64Array(model.machines.length);
  const [jobsAt, piecesAt] = [0, 0].map(() => model.products.map(({ route }) => route.map(() => 0)));
  for (const { product, step, quantity } of start.jobs) {
    jobsAt[product][step]++;
    piecesAt[product][step] += quantity;
  }
  const productRows = new Map(model.products.map((product, p) => [product, p]));
  model.orders.forEach(({ product }, o) => {
    const makers = catalogueOf(model).makersOf(product);
    for (const maker of makers) {
      const jobs = start.orders[o].unreleased / makers.length;
      jobsAt[productRows.get(maker)!][0] += jobs;
      piecesAt[productRows.get(maker)!][0] += jobs * maker.quantity;
    }
  });
  let operations = 0;
  let longestRoute = 0;
  model.products.forEach((product, p) => {
    if (!jobsAt[p].some(Boolean)) return;
    const { visits } = flowOf(product).visits();
    let jobs = 0;
    let pieces = 0;
    product.route.forEach((step, s) => {
      pieces += piecesAt[p][s];
      if ((jobs += jobsAt[p][s]) === 0) return;
      operations += jobs * visits[s];
      const times = timesOf(step, pieces / jobs);
      for (const [id, time] of times) work[machineRows.get(id)!] += (jobs * visits[s] * time) / times.length;
    });
    longestRoute = Math.max(longestRoute, routeTime(product, pieces / jobs));
  });

  const capacities = capacitiesOf(model);
  const busiest = max(model.machines, ({ failures, batch }, m) =>
    work[m] > 0 ? work[m] / capacities[m] + meanOf(failures?.repair ?? 0) + (batch?.maxWait ?? 0) : 0,
  )!;
  const delay = max([...start.jobs, ...start.orders], ({ released }) => Math.max(0, released)) ?? 0;
  return { clearing: delay + longestRoute + busiest, operations };
}

/** The start without the jobs of those orders that are past the limit, the most urgent counting first. If none is, the start itself. */
export function withinReach({ orders: specs }: Model, start: Start): Start {
  const orders = [...start.orders];
  let jobs = 0;
  for (const o of [...specs.keys()].sort((a, b) => byUrgency(specs[a], specs[b])))
    if ((jobs += orders[o].unreleased) > LIMITS.orderedJobs) orders[o] = { ...orders[o], unreleased: 0 };
  return jobs > LIMITS.orderedJobs ? { ...start, orders } : start;
}

/** When the last dated stop ends or delivery comes, as known jobs may have to wait for it. */
export function lastDate({ machines, materials, timeUnit }: Model, { at }: Start): number {
  const dates = [
    ...machines.flatMap(({ stops }) => stops.map(({ to }) => to)),
    ...materials.flatMap(({ deliveries }) => deliveries.map(({ at }) => at)),
  ];
  return Math.max(0, (max(dates, Date.parse) ?? at) - at) / MILLISECONDS[timeUnit];
}
