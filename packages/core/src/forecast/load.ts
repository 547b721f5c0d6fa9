/** What a model's mean times imply, with no simulation. */
import { meanOf } from '../model/duration.js';
import type { MachineSpec, Model, ProductSpec } from '../model/schema.js';

/** The share of time that a fully loaded machine is up. */
export function availabilityOf({ failures, servers }: MachineSpec): number {
  if (!failures) return 1;
  const between = meanOf(failures.between);
  return between / (between + servers * meanOf(failures.repair));
}

function arrivalRate({ arrivals }: ProductSpec): number {
  return arrivals === undefined || arrivals === 'saturated' ? 0 : 1 / meanOf(arrivals);
}

/** About the most events that the shop has in one unit of time, known jobs aside. */
export function eventRate({ machines, products }: Model): number {
  const servers = new Map(machines.map(({ id, servers }) => [id, servers]));
  let rate = 0;
  for (const product of products) {
    const { arrivals, route } = product;
    rate += arrivalRate(product) * (route.length + 1);
    if (arrivals !== 'saturated') continue;
    for (const [id, duration] of Object.entries(route[0].on))
      rate += (route.length * servers.get(id)!) / meanOf(duration);
  }
  for (const { failures, servers } of machines) {
    if (failures) rate += 2 / (meanOf(failures.between) / servers + meanOf(failures.repair));
  }
  return rate;
}

/**
 * The work that arrivals bring each machine, as a share of what it can do. Each step's jobs are moved toward its
 * less loaded machines, as joining the shortest queue does, until no load reaches 1 or the loads have settled.
 */
export function offeredLoads({ machines, products }: Model, excluded: ReadonlySet<string>): Float64Array {
  const rows = new Map(machines.map(({ id }, m) => [id, m]));
  const capacities = machines.map((machine) => machine.servers * availabilityOf(machine));
  const demands = products.flatMap((product) => {
    const rate = arrivalRate(product);
    return (rate > 0 ? product.route : []).map(({ on }) =>
      Object.entries(on)
        .filter(([id]) => !excluded.has(id))
        .map(([id, duration], _, all) => {
          const machine = rows.get(id)!;
          return {
            machine,
            fullLoad: (rate * meanOf(duration)) / capacities[machine],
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
      let sum = 0;
      for (const option of demand) sum += option.share /= loads[option.machine] + 1e-9;
      for (const option of demand) option.share /= sum;
    }
  }
}
