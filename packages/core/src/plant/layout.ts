/** What a model fixes about a plant: the constant columns of the tables, and what does not fit in a column. */
import { NONE, Tenant } from '../kernel/tables.js';
import { distributionOf } from '../model/duration.js';
import type { MachineSpec, Model, ProductSpec } from '../model/schema.js';
import type { Distribution } from '../random/distribution.js';
import { purposeOf, Stream } from '../random/stream.js';
import { RULES, type Rule } from './dispatch.js';
import { tabulate, type Sampler } from './draw.js';
import { durations, machines, operations, products, queues, servers, steps, UNLIMITED } from './tables.js';

/** Words of a job's stream that are set aside for each step. A draw takes one or two. */
const WORDS_PER_STEP = 1024;

export interface Failures {
  readonly slot: number;
  readonly stream: Stream;
  readonly purpose: number;
  readonly between: Distribution;
  readonly repair: Distribution;
}

export interface Machine {
  readonly id: string;
  readonly rule: Rule | null;
  readonly failures: Failures | null;
  /** The queues of jobs that may be waiting for room here. */
  readonly held: number[];
  /** Under a rule whose order changes with time, the operations that have jobs waiting. */
  readonly waiting: Set<number> | null;
  /** The operations here that begin saturated products. */
  readonly saturated: number[];
}

export interface Product {
  readonly id: string;
  readonly dueAfter: number;
  readonly gap: Distribution | null;
  readonly purpose: number;
}

export interface Step {
  readonly id: string;
  readonly product: number;
  readonly stepsAfter: number;
  /** The mean work of all later steps, each averaged over its machines. */
  workAfter: number;
}

/**
 * Event slots run in this order, which is also the order of events at one instant: the machines that can
 * fail, the servers, the planned jobs, and the products.
 */
export class Layout {
  readonly tenant = new Tenant();
  readonly machines: Machine[] = [];
  readonly products: Product[] = [];
  readonly steps: Step[] = [];
  /** For each row of the durations table: the operations, then the gaps between arrivals. */
  readonly durations: Distribution[] = [];
  readonly samplers: readonly Sampler[];

  readonly queueCount: number;
  readonly failing: number[] = [];
  readonly firstServer: number;
  readonly plannedSlot: number;
  /** The slot of the first product's next arrival. */
  readonly firstProduct: number;
  /** Whether one machine's choice can depend on another's at the same instant. */
  readonly coupled: boolean;

  constructor(model: Model) {
    const allSteps = model.products.flatMap(({ route }) => route);
    this.firstServer = model.machines.filter(({ failures }) => failures).length;
    this.plannedSlot = model.machines.reduce((sum, spec) => sum + spec.servers, this.firstServer);
    const operationCount = allSteps.reduce((sum, { on }) => sum + Object.keys(on).length, 0);
    this.queueCount = model.machines.length + allSteps.length + operationCount;
    this.tenant.use(machines, model.machines.length);
    this.tenant.use(servers, this.plannedSlot);
    this.tenant.use(products, model.products.length);
    this.tenant.use(steps, allSteps.length);
    this.tenant.use(operations, operationCount);
    this.tenant.use(durations, operationCount + model.products.length);
    this.tenant.use(queues, this.queueCount);
    for (const spec of model.machines) this.addMachine(spec);
    const machineRows = new Map(model.machines.map(({ id }, machine) => [id, machine]));
    const heldQueues = new Map<string, number>();
    for (const spec of model.products) this.addProduct(spec, machineRows, heldQueues);

    this.firstProduct = this.plannedSlot + 1;
    this.products.forEach(
      ({ gap }, product) => (products.gap[product] = gap ? this.durations.push(gap) - 1 : NONE),
    );
    this.samplers = this.durations.map(tabulate);
    this.coupled =
      model.machines.some(({ queueLimit }) => queueLimit !== undefined) ||
      model.products.some(({ arrivals }) => arrivals === 'saturated');
  }

  /** Where jobs wait, in place of the machine's own queue, under a rule whose order changes with time. */
  waitingFor(operation: number): number {
    return this.machines.length + this.steps.length + operation;
  }

  private addMachine({ id, dispatch, failures, queueLimit = UNLIMITED, servers: count }: MachineSpec): void {
    const machine = this.machines.length;
    const first =
      machine === 0 ? this.firstServer : machines.firstServer[machine - 1] + machines.servers[machine - 1];
    machines.servers[machine] = count;
    machines.firstServer[machine] = first;
    machines.queueLimit[machine] = Math.min(queueLimit, UNLIMITED);
    machines.ruled[machine] = RULES[dispatch] ? 1 : 0;
    servers.machine.fill(machine, first, first + count);
    this.machines.push({
      id,
      rule: RULES[dispatch],
      failures: failures
        ? {
            slot: this.failing.length,
            stream: new Stream(),
            purpose: purposeOf(`failures of ${id}`),
            between: distributionOf(failures.between),
            repair: distributionOf(failures.repair),
          }
        : null,
      held: [],
      waiting: RULES[dispatch]?.rankNow ? new Set() : null,
      saturated: [],
    });
    if (failures) this.failing.push(machine);
  }

  private addProduct(
    spec: ProductSpec,
    machineRows: ReadonlyMap<string, number>,
    heldQueues: Map<string, number>,
  ): void {
    const { id, arrivals, priority, dueAfter = Infinity, route } = spec;
    const firstStep = this.steps.length;
    const gap = arrivals === undefined || arrivals === 'saturated' ? null : distributionOf(arrivals);
    const purpose = purposeOf(`arrivals of ${id}`);
    const product = this.products.push({ id, dueAfter, gap, purpose }) - 1;
    products.firstStep[product] = firstStep;
    products.priority[product] = priority;

    route.forEach(({ id, on }, position) => {
      const step = firstStep + position;
      const stepsAfter = route.length - 1 - position;
      const rows = Object.keys(on)
        .map((id) => machineRows.get(id)!)
        .sort((a, b) => a - b);
      this.steps.push({ id, product, stepsAfter, workAfter: 0 });
      steps.next[step] = stepsAfter > 0 ? step + 1 : NONE;
      steps.streamOffset[step] = position * WORDS_PER_STEP;
      steps.endless[step] = +rows.every((row) => machines.queueLimit[row] === UNLIMITED);
      steps.plain[step] =
        steps.endless[step] & +rows.every((row) => machines.servers[row] === machines.servers[rows[0]]);
      steps.held[step] = heldQueues.get(rows.join()) ?? this.machines.length + step;
      heldQueues.set(rows.join(), steps.held[step]);
      steps.firstOperation[step] = this.durations.length;
      for (const row of rows) {
        const machine = this.machines[row];
        const operation = this.durations.push(distributionOf(on[machine.id])) - 1;
        operations.machine[operation] = row;
        operations.step[operation] = step;
        if (steps.held[step] === this.machines.length + step) machine.held.push(steps.held[step]);
        if (position === 0 && arrivals === 'saturated') machine.saturated.push(operation);
      }
      steps.endOperation[step] = this.durations.length;
    });
    for (let step = this.steps.length - 1; step > firstStep; step--) {
      this.steps[step - 1].workAfter = this.steps[step].workAfter + this.meanWork(step);
    }
  }

  private meanWork(step: number): number {
    const durations = this.durations.slice(steps.firstOperation[step], steps.endOperation[step]);
    return durations.reduce((sum, { mean }) => sum + mean, 0) / durations.length;
  }
}
