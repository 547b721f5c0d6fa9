/** What a model fixes about a plant: the constant columns of the tables, and what does not fit in a column. */
import { sum } from 'd3-array';
import { NONE, Tenant } from '../kernel/tables.js';
import { catalogueOf, type Catalogue } from '../model/catalogue.js';
import type { Duration } from '../model/duration-schema.js';
import { stepTime } from '../model/route.js';
import type { Model } from '../model/schema.js';
import type { Distribution } from '../random/distribution.js';
import { Remainder } from '../random/remainder.js';
import { tabulate, type Sampler } from './draw.js';
import { operationCount } from './ledger.js';
import { Machine } from './machine-layout.js';
import { Stock } from './materials.js';
import { skillsOf, type Skill } from './operators.js';
import { Routes, type Product, type Step } from './route-layout.js';
import { operationsOf } from './routing.js';
import type { Start } from './start.js';
import {
  durations,
  machines,
  operations,
  operators,
  products,
  queues,
  servers,
  steps,
  turns,
} from './tables.js';
import { timetablesOf, type Timetable } from './timetables.js';

/**
 * Event slots run in this order, which is also the order of events at one instant: the machines that can fail,
 * the timetables, the servers, the planned jobs, the products, the batches, the materials, the orders, the fleet,
 * and the jobs.
 */
export class Layout {
  readonly tenant = new Tenant();
  readonly catalogue: Catalogue;
  readonly machines: Machine[] = [];
  readonly products: readonly Product[];
  readonly steps: readonly Step[];
  readonly durations: readonly Distribution[];
  readonly samplers: readonly Sampler[];
  /** The row of `durations` for each setup that takes time. */
  readonly setupRows: ReadonlyMap<Duration, number>;
  readonly families: readonly string[];
  readonly skills: readonly Skill[];
  /** The skills of each operator that some machine needs. */
  readonly skillsByOperator: readonly Skill[][];
  readonly operationCount: number;
  queueCount: number;
  /** The machines that begin saturated or ordered products, the last first, as the last to be woken chooses first. */
  readonly sources: readonly number[];
  /** For each product with arrivals, the time to its first. */
  readonly firstArrivals: readonly (Remainder | null)[];

  readonly failing: number[] = [];
  readonly timetables: readonly Timetable[];
  readonly firstServer: number;
  readonly plannedSlot: number;
  readonly firstProduct: number;
  readonly firstBatch: number;
  readonly batching: number[] = [];
  readonly firstStock: number;
  readonly stocks: readonly Stock[];
  readonly orderSlot: number;
  readonly firstJobSlot: number;

  /** The laws of lots that are not of their product's usual size, by operation and quantity. */
  private readonly oddLots: Map<number, Distribution>[] = [];
  private readonly oddLanes: Map<number, number>[] = [];

  constructor(
    model: Model,
    readonly start: Start,
  ) {
    this.catalogue = catalogueOf(model);
    this.families = [...this.catalogue.families.keys()];
    this.skills = skillsOf(model);
    this.skillsByOperator = model.operators.map((): Skill[] => []);
    for (const skill of this.skills)
      for (const operator of skill.operators) this.skillsByOperator[operator].push(skill);

    const failingCount = model.machines.filter(({ failures }) => failures).length;
    this.timetables = timetablesOf(this.catalogue, start, failingCount);
    this.firstServer = failingCount + this.timetables.length;
    this.plannedSlot = this.firstServer + sum(model.machines, (spec) => spec.servers);
    this.firstProduct = this.plannedSlot + 1;
    this.firstBatch = this.firstProduct + model.products.length;
    this.operationCount = sum(model.products, ({ route }) => sum(route, operationCount));
    this.reserveRows(model);
    this.addMachines(model);
    this.firstStock = this.firstBatch + this.batching.length;
    this.orderSlot = this.firstStock + 2 * model.materials.length;
    this.firstJobSlot = this.orderSlot + 1 + (model.agvs.length > 0 ? model.waypoints.length + 1 : 0);

    const routes = new Routes(this.catalogue, this.machines);
    ({ products: this.products, steps: this.steps, durations: this.durations } = routes);
    this.setupRows = routes.setupRows;
    this.samplers = this.durations.map(tabulate);
    this.rankOperations();
    this.sources = this.machines
      .flatMap(({ saturated, ordered }, row) => (saturated.length + ordered.length > 0 ? row : []))
      .reverse();
    this.firstArrivals = this.products.map(
      ({ gap }, row) => gap && new Remainder(gap, start.sinceRelease[row]),
    );
    this.stocks = model.materials.map(
      (_, row) => new Stock(model, start, row, this.firstStock + 2 * row, routes.queueCount + row),
    );
    this.queueCount = routes.queueCount + model.materials.length;
    this.tenant.use(queues, this.queueCount);
  }

  /** The law of an operation's duration for a job of this many pieces. */
  lawOf(operation: number, quantity: number): Distribution {
    const step = operations.step[operation];
    const { spec, inPieces } = this.steps[step];
    if (!inPieces || quantity === products.quantity[steps.product[step]]) return this.durations[operation];
    const laws = (this.oddLots[operation] ??= new Map<number, Distribution>());
    let law = laws.get(quantity);
    if (!law)
      laws.set(quantity, (law = stepTime(spec, this.machines[operations.machine[operation]].id, quantity)));
    return law;
  }

  /** The queue for an operation's lots of an unusual size, which is added when the first of them comes. */
  oddLane(operation: number, quantity: number): number {
    const lanes = (this.oddLanes[operation] ??= new Map<number, number>());
    if (!lanes.has(quantity)) {
      const lane = this.queueCount++;
      this.tenant.use(queues, this.queueCount);
      queues.length[lane] = 0;
      queues.head[lane] = queues.ranked[lane] = NONE;
      lanes.set(quantity, lane);
    }
    return lanes.get(quantity)!;
  }

  private rankOperations(): void {
    this.steps.forEach((_, step) => {
      for (const operation of operationsOf(step)) {
        const { rule } = this.machines[operations.machine[operation]];
        operations.rank[operation] = rule
          ? (rule.rankOf?.(this, operation, products.quantity[steps.product[step]]) ?? NaN)
          : Infinity;
      }
    });
  }

  private reserveRows(model: Model): void {
    const allSteps = model.products.flatMap(({ route }) => route);
    const transports = allSteps.filter(({ transport }) => transport !== undefined).length;
    this.tenant.use(machines, model.machines.length);
    this.tenant.use(servers, this.plannedSlot);
    this.tenant.use(operators, model.operators.length);
    this.tenant.use(products, model.products.length);
    this.tenant.use(steps, allSteps.length);
    this.tenant.use(
      turns,
      sum(allSteps, ({ branches }) => 1 + (branches?.length ?? 0)),
    );
    this.tenant.use(operations, this.operationCount);
    const setups = sum(model.machines, ({ setups }) => setups.length);
    this.tenant.use(durations, this.operationCount + transports + model.products.length + setups);
  }

  private addMachines(model: Model): void {
    const skillRows = new Map(this.skills.map(({ id }, row) => [id, row]));
    let server = this.firstServer;
    model.machines.forEach((spec, row) => {
      const skill = spec.operator ? skillRows.get(spec.operator.skill)! : NONE;
      const machine = new Machine(spec, this.start.machines[row], row, server, this.failing.length, skill);
      this.machines.push(machine);
      server += spec.servers;
      if (spec.failures) this.failing.push(row);
      if (spec.batch) machine.batchSlot = this.firstBatch + this.batching.push(row) - 1;
    });
    for (const timetable of this.timetables) {
      if (timetable.isCalendar) for (const row of timetable.machines) this.machines[row].shifts = timetable;
    }
  }
}
