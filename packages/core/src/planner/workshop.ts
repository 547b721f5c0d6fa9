/** A line that is being planned, with all else of its model that bears on its output. */
import { distributionOf } from '../model/duration.js';
import { withAllocation } from '../model/lines/allocation.js';
import type { Allocation, Line } from '../model/lines/schema.js';
import type { AgvSpec } from '../model/logistics/schema.js';
import type { Design, ModelInput } from '../model/schema.js';
import { canMake, mixOf, neverDry, type Book } from './book.js';
import { Shape } from './shape.js';
import { supplyLimit } from './supply.js';

/** What planning can change. */
export interface Layout {
  line: Line;
  /** The model's whole fleet. */
  agvs: AgvSpec[];
}

export interface Span {
  horizon: number;
  warmup: number;
}

export class Workshop implements Layout {
  readonly line: Line;
  readonly agvs: AgvSpec[];
  readonly shape: Shape;
  /** The planned line is among them. */
  private readonly lines: Line[];
  private readonly book: Book;

  constructor(
    private readonly design: Design,
    { line, agvs }: Layout,
    private readonly span: Span,
  ) {
    [this.line, this.agvs] = [line, agvs];
    this.lines = linesBearingOn(line, design);
    this.book = neverDry(design, this.lines, line, span.warmup + span.horizon);
    const limit = supplyLimit(design, this, span.horizon);
    this.shape = new Shape(line, span.horizon, mixOf(this.book, line), limit);
  }

  get isRandom(): boolean {
    const products = [...mixOf(this.book, this.line).keys()];
    const times = this.lines.flatMap((line) => [
      ...[line.trayTransfer, line.conveyorTime, line.headRobot],
      ...(line === this.line ? products : line.products)
        .flatMap(({ processes }) => processes)
        .flatMap(({ time, swap, clean, changeover }) => [time, swap, clean, changeover]),
    ]);
    // What happens in a warehouse never holds up an AGV.
    if (this.hasFleet) times.push(...this.agvs.map(({ transfer }) => transfer));
    return times.some((time = 0) => distributionOf(time).variance > 0);
  }

  private get hasFleet(): boolean {
    return this.lines.some(({ buffer }) => buffer);
  }

  with(layout: Layout): Workshop {
    return new Workshop(this.design, layout, this.span);
  }

  modelWith(allocation: Allocation): ModelInput {
    const { timeUnit, warehouses, waypoints, paths, fleet } = this.design;
    return {
      timeUnit,
      lines: this.lines.map((line) => (line === this.line ? withAllocation(line, allocation) : line)),
      orders: this.book.orders,
      ...(this.hasFleet && { warehouses, waypoints, paths, fleet, agvs: this.agvs }),
    };
  }
}

/** Lines bear on each other through the AGVs, and through orders that both can make. They keep the model's order. */
function linesBearingOn(planned: Line, { lines, orders }: Design): Line[] {
  const all = lines.map((line) => (line.id === planned.id ? planned : line));
  const found = new Set([planned]);
  // A set visits what is added to it during the loop.
  for (const line of found) {
    const own = all.length > 1 ? orders.filter((order) => canMake(line, order)) : [];
    for (const other of all)
      if (!found.has(other) && ((line.buffer && other.buffer) || own.some((order) => canMake(other, order))))
        found.add(other);
  }
  return all.filter((line) => found.has(line));
}
