import type { Catalogue } from '../model/catalogue.js';
import type { EventOf } from './events.js';
import { late, type Verdict } from './fault.js';
import { entryOf, type JobState, type State } from './state.js';

type Entries<Key extends 'operators' | 'materials' | 'readings'> = Map<
  string,
  NonNullable<State[Key]>[string]
>;

/** Who is absent, what raw stock there is, and what the sensors last read. Entries are replaced, never changed. */
export class Resources {
  private readonly operators: Entries<'operators'>;
  private readonly materials: Entries<'materials'>;
  private readonly readings: Entries<'readings'>;
  /** When each operator was last observed, and each material counted, since the starting state. */
  private readonly seen = new Map<string, number>();
  private readonly counted = new Map<string, number>();
  private readonly began: number;

  constructor(
    private readonly catalogue: Catalogue,
    state: State | undefined,
  ) {
    this.began = state ? Date.parse(state.at) : -Infinity;
    this.operators = new Map(Object.entries(state?.operators ?? {}));
    this.readings = new Map(
      Object.entries(state?.readings ?? {}).map(([id, one]) => [id, { ...one, at: one.at ?? state!.at }]),
    );
    this.materials = new Map(
      catalogue.model.materials.map(({ id, stock }) => [id, entryOf(state?.materials, id) ?? { stock }]),
    );
  }

  attend(event: EventOf<'absent' | 'present'>, at: number): Verdict {
    const { operator } = event;
    if (at < (this.seen.get(operator) ?? this.began)) return late(event.type, operator, event.at);
    this.seen.set(operator, at);
    if (event.type === 'present') this.operators.delete(operator);
    else this.operators.set(operator, { status: 'absent', ...(event.until && { until: event.until }) });
    return undefined;
  }

  /** A count holds every delivery before it. */
  stock({ type, material, quantity, at: instant }: EventOf<'delivered' | 'counted'>, at: number): Verdict {
    if (at < (this.counted.get(material) ?? this.began)) return late(type, material, instant);
    const before = this.materials.get(material)!;
    if (type === 'counted') {
      this.counted.set(material, at);
      this.materials.set(material, { ...before, stock: quantity });
      return undefined;
    }
    const { resupply, deliveries } = this.catalogue.materials.get(material)!;
    const regular = resupply && !deliveries.some((delivery) => Date.parse(delivery.at) === at);
    const latest = regular && !(Date.parse(before.lastResupplied ?? '') > at);
    this.materials.set(material, {
      ...before,
      stock: before.stock + quantity,
      ...(latest && { lastResupplied: instant }),
    });
    return undefined;
  }

  /** Takes what a job needs out of stock, as it enters the shop. */
  issue(job: JobState, at: number): void {
    const { materials = {}, quantity } = this.catalogue.products.get(job.product)!;
    for (const [id, each] of Object.entries(materials)) {
      if (at < (this.counted.get(id) ?? this.began)) continue;
      const before = this.materials.get(id)!;
      this.materials.set(id, {
        ...before,
        stock: Math.max(0, before.stock - each * (job.quantity ?? quantity)),
      });
    }
  }

  read({ sensor, value, at: instant }: EventOf<'reading'>, at: number): Verdict {
    if (at < Date.parse(this.readings.get(sensor)?.at ?? '')) return late('reading', sensor, instant);
    this.readings.set(sensor, { value, at: instant });
    return undefined;
  }

  state(): Pick<State, 'operators' | 'materials' | 'readings'> {
    const { operators, materials, readings } = this;
    return {
      ...(operators.size > 0 && { operators: Object.fromEntries(operators) }),
      ...(materials.size > 0 && { materials: Object.fromEntries(materials) }),
      ...(readings.size > 0 && { readings: Object.fromEntries(readings) }),
    };
  }
}
