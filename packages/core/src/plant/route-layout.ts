/** What a model fixes about its products and their routes. */
import { NONE } from '../kernel/tables.js';
import { pair, type Catalogue } from '../model/catalogue.js';
import type { Duration } from '../model/duration-schema.js';
import { distributionOf, meanOf } from '../model/duration.js';
import { flowOf } from '../model/flow.js';
import { familyOf, isChore, stepTime } from '../model/route.js';
import type { ProductSpec, StepSpec } from '../model/schema.js';
import type { Distribution } from '../random/distribution.js';
import { purposeOf } from '../random/stream.js';
import { WORDS_PER_STEP } from './draw.js';
import type { Machine } from './machine-layout.js';
import { HAULED, machines, operations, products, steps, turns, UNLIMITED } from './tables.js';

export interface Product {
  readonly id: string;
  readonly gap: Distribution | null;
  readonly purpose: number;
  /** The raw stock that each piece takes. */
  readonly needs: readonly { material: number; amount: number }[];
  /** The products that are its tray and its changeover, and the step that fills the tray; or `NONE`. */
  readonly tray: number;
  readonly changeover: number;
  readonly trayStep: number;
  readonly isChore: boolean;
  /** If it is a tray, its size; or else 0. */
  readonly holds: number;
}

export interface Step {
  readonly spec: StepSpec;
  readonly stepsAfter: number;
  /** Whether its time depends on a job's quantity. */
  readonly inPieces: boolean;
  /** The mean work of all later steps, each averaged over its machines: for the lot, and for each piece. */
  lotWorkAfter: number;
  pieceWorkAfter: number;
}

export class Routes {
  readonly products: Product[] = [];
  readonly steps: Step[] = [];
  /** For each row of the durations table: the operations, then transports, the gaps between arrivals, and setups. */
  readonly durations: Distribution[] = [];
  readonly setupRows = new Map<Duration, number>();
  /** The rows of the queues table that are taken. The machines have the first. */
  queueCount: number;

  private turnCount = 0;
  private readonly sharedQueues = new Map<string, number>();
  private readonly materialRows: Map<string, number>;
  /** By id, and by the id of the product that they prepare for. */
  private readonly productRows: Map<string | undefined, number>;
  private readonly changeoverRows: Map<string | undefined, number>;

  constructor(
    private readonly catalogue: Catalogue,
    private readonly machines: readonly Machine[],
  ) {
    const { model } = catalogue;
    this.queueCount = machines.length;
    this.materialRows = new Map(model.materials.map(({ id }, row) => [id, row]));
    this.productRows = new Map(model.products.map(({ id }, row) => [id, row]));
    this.changeoverRows = new Map(model.products.map(({ prepares }, row) => [prepares, row]));
    for (const spec of model.products) this.addProduct(spec);
    this.steps.forEach(({ spec: { transport, wait, haul } }, step) => {
      steps.delay[step] = wait === undefined ? NONE : steps.firstOperation[step];
      if (haul !== undefined) steps.delay[step] = HAULED;
      if (transport !== undefined) steps.delay[step] = this.durations.push(distributionOf(transport)) - 1;
    });
    this.products.forEach(
      ({ gap }, product) => (products.gap[product] = gap ? this.durations.push(gap) - 1 : NONE),
    );
    for (const { time } of model.machines.flatMap(({ setups }) => setups)) {
      if (time !== 0 && !this.setupRows.has(time))
        this.setupRows.set(time, this.durations.push(distributionOf(time)) - 1);
    }
  }

  private addProduct(spec: ProductSpec): void {
    const { id, arrivals, priority, quantity, dueAfter = Infinity, materials = {}, route } = spec;
    const firstStep = this.steps.length;
    const gap = arrivals === undefined || arrivals === 'saturated' ? null : distributionOf(arrivals);
    const needs = Object.entries(materials).map(([id, amount]) => ({
      material: this.materialRows.get(id)!,
      amount,
    }));
    const trayStep = this.catalogue.trayStepOf(spec);
    const product =
      this.products.push({
        id,
        gap,
        needs,
        purpose: purposeOf(`arrivals of ${id}`),
        tray: this.productRows.get(spec.tray) ?? NONE,
        changeover: this.changeoverRows.get(id) ?? NONE,
        trayStep: trayStep < 0 ? NONE : firstStep + trayStep,
        isChore: isChore(spec),
        holds: spec.holds ?? 0,
      }) - 1;
    products.firstStep[product] = firstStep;
    products.priority[product] = priority;
    products.quantity[product] = quantity;
    products.dueAfter[product] = dueAfter;
    products.gated[product] = needs.length > 0 || route[0].chance < 1 ? 1 : 0;

    const inLots = route.some(({ perPiece }) => perPiece);
    route.forEach((_, position) => this.addStep(spec, position, inLots));
    for (let step = this.steps.length - 1; step > firstStep; step--) {
      const { spec, lotWorkAfter, pieceWorkAfter } = this.steps[step];
      const { on, perPiece = {}, wait, chance } = spec;
      const mean = (times: StepSpec['on']): number =>
        Object.values(times).reduce((sum: number, time) => sum + meanOf(time), 0) /
        (Object.keys(on).length || 1);
      this.steps[step - 1].lotWorkAfter = lotWorkAfter + chance * (mean(on) + meanOf(wait ?? 0));
      this.steps[step - 1].pieceWorkAfter = pieceWorkAfter + chance * mean(perPiece);
    }
  }

  private addStep(product: ProductSpec, position: number, inLots: boolean): void {
    const { route } = product;
    const spec = route[position];
    const { chance, scrap } = spec;
    const step = this.steps.length;
    const stepsAfter = route.length - 1 - position;
    const rows = this.catalogue.rowsOf(spec);
    this.steps.push({
      spec,
      stepsAfter,
      inPieces: spec.perPiece !== undefined,
      lotWorkAfter: 0,
      pieceWorkAfter: 0,
    });
    steps.product[step] = this.products.length - 1;
    steps.chance[step] = chance;
    steps.scrap[step] = scrap;
    this.addTurns(product, position, step);
    steps.next[step] = stepsAfter > 0 ? step + 1 : NONE;
    steps.family[step] = this.catalogue.families.get(familyOf(product))!;
    steps.chancy[step] =
      scrap > 0 || steps.endTurn[step] > steps.firstTurn[step] || route[position + 1]?.chance < 1 ? 1 : 0;
    if (isChore(product) || step === this.products.at(-1)!.trayStep) steps.chancy[step] = 1;
    steps.streamOffset[step] = position * WORDS_PER_STEP;
    steps.endless[step] = +rows.every((row) => machines.queueLimit[row] === UNLIMITED);
    steps.plain[step] = steps.endless[step] & +(new Set(rows.map((row) => machines.servers[row])).size === 1);

    const firstToHold = !this.sharedQueues.has(rows.join());
    steps.held[step] = this.queueFor(rows.join());
    steps.firstOperation[step] = this.durations.length;
    for (const row of rows) {
      const machine = this.machines[row];
      const operation = this.addOperation(product, spec, row);
      if (firstToHold) machine.held.push(steps.held[step]);
      if (position === 0 && this.catalogue.isPulled(product)) {
        (product.arrivals ? machine.saturated : machine.ordered).push(operation);
        machines.patient[row] = 1;
      }
      const timed = machine.rule?.rankNow !== undefined;
      if (machine.spec.batch) {
        // A batch is of one family at one step. Jobs with different work left may overtake each other in its lane.
        const key = row + pair(familyOf(product), spec.id);
        if (timed && (inLots || this.sharedQueues.has(key))) machine.scans = true;
        operations.lane[operation] = this.queueFor(key);
      } else {
        if (timed && inLots && !machine.scans) machine.lanesByQuantity = true;
        operations.lane[operation] = machine.lanes ? this.queueCount++ : row;
      }
    }
    steps.endOperation[step] = this.durations.length;
    if (rows.length === 0) this.addOperation(product, spec, NONE);
  }

  private addTurns(product: ProductSpec, position: number, step: number): void {
    const flow = flowOf(product);
    let upTo = 0;
    steps.firstTurn[step] = this.turnCount;
    for (const { to, chance } of flow.turns[position]) {
      turns.to[this.turnCount] = to < product.route.length ? step - position + to : NONE;
      turns.upTo[this.turnCount++] = upTo += chance;
    }
    steps.endTurn[step] = this.turnCount;
    if (flow.straight[position] === 0) turns.upTo[this.turnCount - 1] = 1;
  }

  private addOperation({ quantity }: ProductSpec, spec: StepSpec, machine: number): number {
    const operation = this.durations.push(stepTime(spec, this.machines[machine]?.id, quantity)) - 1;
    operations.machine[operation] = machine;
    operations.step[operation] = this.steps.length - 1;
    return operation;
  }

  private queueFor(key: string): number {
    if (!this.sharedQueues.has(key)) this.sharedQueues.set(key, this.queueCount++);
    return this.sharedQueues.get(key)!;
  }
}
