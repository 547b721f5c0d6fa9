/** The peer: any model with endless first-come queues, written for simjs as its own manual would. */
import { createRequire } from 'node:module';

// simjs exports nothing, and only fills in `window`.
globalThis.window = {};
createRequire(import.meta.url)('simjs');
const { Sim, Entity, Facility, Random } = globalThis.window.Sim;
delete globalThis.window;

function positiveNormal(random, mean, sd) {
  for (;;) {
    const x = random.normal(mean, sd);
    if (x > 0) return x;
  }
}

function samplerOf(d) {
  switch (d.type) {
    case 'exponential':
      return (random) => random.exponential(1 / d.mean);
    case 'normal':
      return (random) => positiveNormal(random, d.mean, d.sd);
    case 'lognormal': {
      const variance = Math.log(1 + (d.sd / d.mean) ** 2);
      const [mu, sigma] = [Math.log(d.mean) - variance / 2, Math.sqrt(variance)];
      return (random) => Math.exp(random.normal(mu, sigma));
    }
    case 'uniform':
      return (random) => random.uniform(d.min, d.max);
    case 'triangular':
      return (random) => random.triangular(d.min, d.max, d.mode);
    case 'weibull':
      return (random) => random.weibull(d.scale, d.shape);
    case 'gamma':
      return (random) => random.gamma(d.shape, d.scale);
    default:
      throw new Error(`The simjs peer has no ${d.type} distribution.`);
  }
}

/** One entity releases and routes all of a product's jobs, which is faster in simjs than an entity for each. */
class Source extends Entity {
  start(product, run) {
    this.product = product;
    this.run = run;
    this.awaitArrival();
  }

  awaitArrival() {
    this.setTimer(this.product.gap(this.run.random)).done(() => {
      this.awaitArrival();
      this.visit(0, this.time());
    });
  }

  visit(step, released) {
    const { stations, random } = this.run;
    let best;
    let station;
    for (const option of this.product.route[step]) {
      const candidate = stations[option.machine];
      if (station && candidate.jobs / candidate.servers >= station.jobs / station.servers) continue;
      best = option;
      station = candidate;
    }
    station.jobs++;
    this.useFacility(station.facility, best.duration(random)).done(() => {
      station.jobs--;
      if (step + 1 < this.product.route.length) return this.visit(step + 1, released);
      this.run.completed++;
      this.run.flowTime += this.time() - released;
    });
  }
}

/** Returns the means over the replications of the parts completed and of their flow time. */
export function runSimjs(model, { horizon, replications, seed }) {
  const index = new Map(model.machines.map(({ id }, m) => [id, m]));
  const products = model.products.map(({ arrivals, route }) => ({
    gap: samplerOf(arrivals),
    route: route.map(({ on }) =>
      Object.entries(on)
        .map(([id, duration]) => ({ machine: index.get(id), duration: samplerOf(duration) }))
        .sort((a, b) => a.machine - b.machine),
    ),
  }));
  const random = new Random(seed);
  const means = { completed: 0, flowTime: 0 };
  for (let r = 0; r < replications; r++) {
    const sim = new Sim();
    const stations = model.machines.map(({ id, servers = 1 }) => ({
      facility: new Facility(id, Facility.FCFS, servers),
      servers,
      jobs: 0,
    }));
    const run = { stations, random, completed: 0, flowTime: 0 };
    for (const product of products) sim.addEntity(Source, 'source', product, run);
    sim.simulate(horizon);
    means.completed += run.completed / replications;
    means.flowTime += run.flowTime / run.completed / replications;
  }
  return means;
}
