/** What a model's mean times imply, with no simulation. */
import { mean, min, sum } from 'd3-array';
import { Calendar } from '../model/calendar.js';
import { catalogueOf, placesOn } from '../model/catalogue.js';
import { meanOf } from '../model/duration.js';
import { flowOf } from '../model/flow.js';
import { stepTime } from '../model/route.js';
import type { MachineSpec, Model, ProductSpec, StepSpec } from '../model/schema.js';
import { lengthOf, type Span } from '../model/spans.js';
import { MILLISECONDS } from '../model/time.js';
import { Zone } from '../model/zone.js';
import type { Study } from './study.js';

const WEEK = 7 * MILLISECONDS.d;

/** Each calendar's usual week: the share of it that is open, and how often it closes in one unit of time. */
function weeksOf({
  calendars,
  timeUnit,
}: Model): Map<string | undefined, { share: number; closings: number }> {
  return new Map(
    calendars.map((spec) => {
      const open = new Calendar({ ...spec, holidays: [], overtime: [] }, new Zone('UTC')).open([0, WEEK]);
      return [
        spec.id,
        { share: lengthOf(open) / WEEK || 1, closings: (open.length * MILLISECONDS[timeUnit]) / WEEK },
      ];
    }),
  );
}

/** The most work that each machine can do in one unit of time, counting each job of a batch, and any overtime `during` a period. */
export function capacitiesOf(model: Model, during?: Span): number[] {
  const weeks = weeksOf(model);
  for (const [id, calendar] of during ? catalogueOf(model).hours.calendars : []) {
    const week = weeks.get(id)!;
    week.share = Math.max(week.share, lengthOf(calendar.open(during!)) / (during![1] - during![0]));
  }
  const longest = new Map<string, number>();
  if (model.machines.some(({ atShiftEnd }) => atShiftEnd === 'finish')) {
    for (const { route, quantity } of model.products)
      for (const step of route)
        for (const [id, time] of timesOf(step, quantity))
          longest.set(id, Math.max(time, longest.get(id) ?? 0));
  }
  return model.machines.map((machine) => {
    const { share, closings } = weeks.get(machine.calendar) ?? { share: 1, closings: 0 };
    const overrun = machine.atShiftEnd === 'finish' ? closings * (longest.get(machine.id) ?? 0) : 0;
    // Repairs go on off shift, so at best they cost a shift nothing.
    return placesOn(machine) * Math.min(share + overrun, availabilityOf(machine));
  });
}

/** The share of time that a fully loaded machine is up. */
function availabilityOf({ failures, servers }: MachineSpec): number {
  if (!failures) return 1;
  const between = meanOf(failures.between);
  return between / (between + servers * meanOf(failures.repair));
}

/** The step's mean time on each of its machines. */
export function timesOf(step: StepSpec, quantity: number): [machine: string, time: number][] {
  return Object.keys(step.on).map((id) => [id, stepTime(step, id, quantity).mean]);
}

/** The mean time that a job takes if it never queues. */
export function routeTime(product: ProductSpec, quantity = product.quantity): number {
  const { visits } = flowOf(product).visits();
  return sum(product.route, (step, s) => {
    const work = mean(timesOf(step, quantity), ([, time]) => time) ?? 0;
    return visits[s] * (work + meanOf(step.wait ?? step.transport ?? 0));
  });
}

function arrivalRate({ arrivals }: ProductSpec): number {
  return arrivals === undefined || arrivals === 'saturated' ? 0 : 1 / meanOf(arrivals);
}

/** About the most events that the shop has in one unit of time, known jobs aside. */
export function eventRate(model: Model): number {
  const catalogue = catalogueOf(model);
  let rate = sum(weeksOf(model).values(), ({ closings }) => 2 * closings);
  /** By the first machines of pulled products, which take turns on them. */
  const pulled = new Map<string, number>();
  for (const product of model.products) {
    const { route, quantity } = product;
    const { visits } = flowOf(product).visits();
    const perJob = sum(route, ({ transport }, s) => visits[s] * (transport === undefined ? 1 : 2));
    rate += arrivalRate(product) * (perJob + 1);
    if (!catalogue.isPulled(product)) continue;
    const pace = min(catalogue.pacersOf(product), (step) =>
      sum(timesOf(step, quantity), ([id, time]) => placesOn(catalogue.machines.get(id)!) / time),
    )!;
    const key = Object.keys(route[0].on).join();
    pulled.set(key, Math.max(perJob * pace, pulled.get(key) ?? 0));
  }
  rate += sum(pulled.values());
  for (const { failures, servers } of model.machines) {
    if (failures) rate += 2 / (meanOf(failures.between) / servers + meanOf(failures.repair));
  }
  return rate + sum(model.materials, ({ resupply }) => (resupply ? 1 / meanOf(resupply.every) : 0));
}

/**
 * The work that arrivals bring each machine, setups aside, as a share of what it can do. Each step's jobs are moved toward its
 * less loaded machines, as joining the shortest queue does, until no load reaches 1 or the loads have settled.
 */
export function offeredLoads(
  { model, start, warmup, horizon }: Study,
  excluded: ReadonlySet<string>,
): Float64Array {
  const { machines, products } = model;
  const { machineRows } = catalogueOf(model);
  const weeks = Math.min(Math.ceil(((warmup + horizon) * MILLISECONDS[model.timeUnit]) / WEEK), 520);
  const overtime = model.calendars.some(({ overtime }) => overtime.length > 0);
  const capacities = capacitiesOf(model, overtime ? [start.at, start.at + weeks * WEEK] : undefined);
  const demands = products.flatMap((product) => {
    const { visits } = flowOf(product).visits(true);
    const rate = arrivalRate(product);
    return (rate > 0 ? product.route : []).map((step, s) =>
      timesOf(step, product.quantity)
        .filter(([id]) => !excluded.has(id))
        .map(([id, time], _, all) => {
          const machine = machineRows.get(id)!;
          return {
            machine,
            fullLoad: (rate * visits[s] * time) / capacities[machine],
            share: 1 / all.length,
          };
        }),
    );
  });
  const options = demands.flat();
  const loads = new Float64Array(machines.length);
  for (let rounds = Math.min(2000, Math.max(100, 1e6 / options.length)); ; rounds--) {
    loads.fill(0);
    for (const { machine, fullLoad, share } of options) loads[machine] += share * fullLoad;
    if (rounds <= 0 || loads.every((load) => load < 1)) return loads;
    for (const demand of demands) {
      let total = 0;
      for (const option of demand) total += option.share /= loads[option.machine] + 1e-9;
      for (const option of demand) option.share /= total;
    }
  }
}
