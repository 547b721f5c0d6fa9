import type { Duration } from './duration-schema.js';
import { Hours } from './hours.js';
import { Network } from './logistics/network.js';
import { familyOf, isChore } from './route.js';
import type { MachineSpec, Model, ProductSpec, StepSpec } from './schema.js';

const catalogues = new WeakMap<Model, Catalogue>();

export function catalogueOf(model: Model): Catalogue {
  if (!catalogues.has(model)) catalogues.set(model, new Catalogue(model));
  return catalogues.get(model)!;
}

export const byId = <Item extends { id: string }>(items: readonly Item[]): ReadonlyMap<string, Item> =>
  new Map(items.map((item) => [item.id, item]));

/** Finds the things of a model by id. */
export class Catalogue {
  readonly machines: ReadonlyMap<string, MachineSpec>;
  readonly products: ReadonlyMap<string, ProductSpec>;
  readonly operators: ReadonlyMap<string, Model['operators'][number]>;
  readonly materials: ReadonlyMap<string, Model['materials'][number]>;
  readonly sensors: ReadonlyMap<string, Model['sensors'][number]>;
  readonly orders: ReadonlyMap<string, Model['orders'][number]>;
  readonly agvs: ReadonlyMap<string, Model['agvs'][number]>;
  readonly hauls: ReadonlyMap<string, Model['hauls'][number]>;
  readonly network: Network;
  /** The position of each machine in the model, and of each family in sorted order. */
  readonly machineRows: ReadonlyMap<string, number>;
  readonly families: ReadonlyMap<string, number>;

  private byStep: Map<string, Set<ProductSpec>> | undefined;
  private readonly makers = new Map<string, ProductSpec[]>();
  private ordered: Set<ProductSpec> | undefined;
  private railSkills: Set<string> | undefined;
  private workingHours: Hours | undefined;
  private readonly setups = new Map<MachineSpec, Map<string, Duration>>();

  constructor(readonly model: Model) {
    this.machines = byId(model.machines);
    this.products = byId(model.products);
    this.operators = byId(model.operators);
    this.materials = byId(model.materials);
    this.sensors = byId(model.sensors);
    this.orders = byId(model.orders);
    this.agvs = byId(model.agvs);
    this.hauls = byId(model.hauls);
    this.network = new Network(model);
    this.machineRows = new Map(model.machines.map(({ id }, row) => [id, row]));
    this.families = new Map([...new Set(model.products.map(familyOf))].sort().map((id, row) => [id, row]));
  }

  get hours(): Hours {
    return (this.workingHours ??= new Hours(this.model));
  }

  /** Whether a robot on a rail serves the machine. */
  isOnRail({ operator }: MachineSpec): boolean {
    this.railSkills ??= new Set(this.model.operators.flatMap(({ rail, skills }) => (rail ? skills : [])));
    return operator !== undefined && this.railSkills.has(operator.skill);
  }

  /** The positions of a step's machines, in order. */
  rowsOf({ on }: StepSpec): number[] {
    return Object.keys(on)
      .map((id) => this.machineRows.get(id)!)
      .sort((a, b) => a - b);
  }

  /** Up to two of the products that have this step, on this machine if one is given. */
  productsWith(step: string, machine?: string): ProductSpec[] {
    const found = (this.byStep ??= indexSteps(this.model)).get(pair(step, machine));
    const [first, second] = found ?? [];
    return [first, second].filter((product) => product !== undefined);
  }

  /** The products that can fill an order for this product or family. */
  makersOf(name: string): ProductSpec[] {
    const canFill = (product: ProductSpec): boolean =>
      (product.id === name || product.family === name) && product.arrivals === undefined && !isChore(product);
    if (!this.makers.has(name)) this.makers.set(name, this.model.products.filter(canFill));
    return this.makers.get(name)!;
  }

  /** Whether a job of it is released whenever its first step wants one: without end, or for orders. */
  isPulled(product: ProductSpec): boolean {
    this.ordered ??= new Set(this.model.orders.flatMap((order) => this.makersOf(order.product)));
    return product.arrivals === 'saturated' || this.ordered.has(product);
  }

  /** The first step, and those after it that hold it back when they are full. */
  pacersOf({ route }: ProductSpec): StepSpec[] {
    const hasRoom = ({ on, wait }: StepSpec): boolean =>
      wait !== undefined || Object.keys(on).some((id) => this.machines.get(id)?.queueLimit === undefined);
    const end = route.findIndex(
      (step, s) => s > 0 && (hasRoom(step) || step.chance < 1 || route[s - 1].branches || route[s - 1].scrap),
    );
    return end < 0 ? route : route.slice(0, end);
  }

  /** The position of the step after which the product's pieces go on its tray, or -1. */
  trayStepOf({ tray, route }: ProductSpec): number {
    const transfer = this.products.get(tray!)?.route[0];
    const isServed = ({ on, wait }: StepSpec): boolean =>
      wait === undefined && Object.keys(on).every((id) => Object.hasOwn(transfer!.on, id));
    return transfer ? route.map(isServed).lastIndexOf(true) : -1;
  }

  /** The closest entry counts. Within a family there is no setup, unless an entry names it twice. */
  setupTime(machine: MachineSpec, from: string | undefined, to: string): Duration | undefined {
    if (!this.setups.has(machine))
      this.setups.set(machine, new Map(machine.setups.map(({ from, to, time }) => [pair(from, to), time])));
    const times = this.setups.get(machine)!;
    const exact = times.get(pair(from, to));
    if (from === to) return exact;
    return exact ?? times.get(pair(undefined, to)) ?? times.get(pair(from)) ?? times.get(pair());
  }

  /** For a setup that is known to be going on. If what it is from is not known, any to that family is a fair guess. */
  setupUnderWay(machine: MachineSpec, from: string | undefined, to: string): Duration {
    const guess = (): Duration | undefined => machine.setups.find((setup) => (setup.to ?? to) === to)?.time;
    return this.setupTime(machine, from, to) ?? this.setupTime(machine, undefined, to) ?? guess() ?? 0;
  }
}

export function pair(first?: string, second?: string): string {
  return JSON.stringify([first, second]);
}

function indexSteps({ products }: Model): Map<string, Set<ProductSpec>> {
  const index = new Map<string, Set<ProductSpec>>();
  for (const product of products) {
    for (const { id, on } of product.route) {
      for (const machine of [undefined, ...Object.keys(on)]) {
        const key = pair(id, machine);
        index.set(key, (index.get(key) ?? new Set<ProductSpec>()).add(product));
      }
    }
  }
  return index;
}

/** The most jobs that a machine works on at once. */
export function placesOn({ servers, batch }: MachineSpec): number {
  return servers * (batch?.size ?? 1);
}
