import type { Catalogue } from '../model/catalogue.js';
import type { EventOf } from './events.js';
import { late, type Verdict } from './fault.js';
import { withoutGaps, type AgvState, type JobState, type State } from './state.js';

/** Where robots and AGVs are, how full the trays are, and how far orders have got. */
export class Handling {
  private readonly robots: Entries<{ x: number }>;
  private readonly trays: Entries<{ filled: number }>;
  private readonly agvs: Entries<AgvState>;
  private readonly orders: Entries<{ begun: number }>;
  /** The instant of the starting state; NaN with none. */
  private readonly began: number;

  constructor(
    private readonly catalogue: Catalogue,
    state: State | undefined,
  ) {
    this.robots = new Entries(state?.robots);
    this.trays = new Entries(state?.trays);
    this.agvs = new Entries(state?.agvs);
    this.orders = new Entries(state?.orders);
    this.began = Date.parse(state?.at ?? '');
  }

  /** For a job whose setup has ended. */
  noteServed({ operator, machine }: JobState): void {
    const { operators, machines } = this.catalogue;
    const position = machines.get(machine!)?.position;
    if (position && operators.get(operator!)?.rail) this.robots.set(operator!, { x: position.x });
  }

  /** For a job that has finished the step at this position of its route. */
  noteFinished({ product, quantity }: JobState, position: number): void {
    const { products } = this.catalogue;
    const spec = products.get(product)!;
    if (spec.tray === undefined || position !== this.catalogue.trayStepOf(spec)) return;
    const pieces = (this.trays.get(spec.tray)?.filled ?? 0) + (quantity ?? spec.quantity);
    this.trays.set(spec.tray, { filled: pieces % products.get(spec.tray)!.holds! });
  }

  /** The starting state has counted the jobs that came before it. */
  noteBegun(order: string | undefined, at: number): void {
    if (order === undefined || at < this.began) return;
    this.orders.set(order, { begun: (this.orders.get(order)?.begun ?? 0) + 1 });
  }

  noteAgv({ agv, status, waypoint, toward, haul, at: instant }: EventOf<'agv'>, at: number): Verdict {
    const before = this.agvs.get(agv);
    if (at < Date.parse(before?.since ?? '') || (before && at < this.began)) return late('agv', agv, instant);
    // One that takes a call as it drives, or is merely reported again, has not begun anew.
    const goesOn = before?.status === status && before.waypoint === waypoint && before.toward === toward;
    const since = (goesOn && (status === 'driving' || before.haul === haul) && before.since) || instant;
    this.agvs.set(agv, withoutGaps({ status, waypoint, toward, haul, since }));
    return undefined;
  }

  state(): Pick<State, 'robots' | 'trays' | 'agvs' | 'orders'> {
    const { robots, trays, agvs, orders } = this;
    return withoutGaps({ robots: robots.all, trays: trays.all, agvs: agvs.all, orders: orders.all });
  }
}

/** Entries by id, which states share until one of them changes. */
class Entries<Entry> {
  private readonly byId: Map<string, Entry>;
  private values: Record<string, Entry> | undefined;

  constructor(given: Record<string, Entry> = {}) {
    this.byId = new Map(Object.entries(given));
  }

  get all(): Record<string, Entry> | undefined {
    return this.byId.size > 0 ? (this.values ??= Object.fromEntries(this.byId)) : undefined;
  }

  get(id: string): Entry | undefined {
    return this.byId.get(id);
  }

  set(id: string, entry: Entry): void {
    this.byId.set(id, entry);
    this.values = undefined;
  }
}
