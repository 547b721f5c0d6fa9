import type { Catalogue } from '../model/catalogue.js';
import { MILLISECONDS } from '../model/time.js';
import type { EventOf } from './events.js';
import { late, type Verdict } from './fault.js';
import { entryOf, type JobState, type State } from './state.js';
import { Store } from './store.js';

type Entries<Key extends 'operators' | 'readings'> = Map<string, NonNullable<State[Key]>[string]>;

/** Who is absent, what raw stock there is, and what the sensors last read. Entries are replaced, never changed. */
export class Resources {
  private readonly operators: Entries<'operators'>;
  private readonly stores: Map<string, Store>;
  private readonly readings: Entries<'readings'>;
  /** When each operator was last observed, since the starting state. */
  private seen = new Map<string, number>();
  private began: number;

  constructor(
    private readonly catalogue: Catalogue,
    state: State | undefined,
  ) {
    this.began = state ? Date.parse(state.at) : -Infinity;
    this.operators = new Map(Object.entries(state?.operators ?? {}));
    this.readings = new Map(
      Object.entries(state?.readings ?? {}).map(([id, one]) => [id, { ...one, at: one.at ?? state!.at }]),
    );
    const { materials, timeUnit } = catalogue.model;
    this.stores = new Map(
      materials.map((spec) => [
        spec.id,
        new Store(spec, MILLISECONDS[timeUnit], entryOf(state?.materials, spec.id), this.began),
      ]),
    );
  }

  inherit(earlier: Resources): void {
    [this.seen, this.began] = [new Map(earlier.seen), earlier.began];
    for (const [id, store] of earlier.stores) this.stores.get(id)?.inherit(store);
  }

  attend(event: EventOf<'absent' | 'present'>, at: number): Verdict {
    const { operator } = event;
    if (at < (this.seen.get(operator) ?? this.began)) return late(event.type, operator, event.at);
    this.seen.set(operator, at);
    if (event.type === 'present') this.operators.delete(operator);
    else this.operators.set(operator, { status: 'absent', ...(event.until && { until: event.until }) });
    return undefined;
  }

  stock({ type, material, quantity, at: instant }: EventOf<'delivered' | 'counted'>, at: number): Verdict {
    const store = this.stores.get(material)!;
    if (store.isCounted(at)) return late(type, material, instant);
    if (type === 'counted') store.count(quantity, at);
    else store.deliver(quantity, instant);
    return undefined;
  }

  /** Takes what a job needs out of stock, as it enters the shop. */
  issue(job: JobState, at: number): void {
    const { materials = {}, quantity } = this.catalogue.products.get(job.product)!;
    for (const [id, each] of Object.entries(materials)) {
      const store = this.stores.get(id)!;
      if (!store.isCounted(at)) store.issue(each * (job.quantity ?? quantity), at);
    }
  }

  read({ sensor, value, at: instant }: EventOf<'reading'>, at: number): Verdict {
    if (at < Date.parse(this.readings.get(sensor)?.at ?? '')) return late('reading', sensor, instant);
    this.readings.set(sensor, { value, at: instant });
    return undefined;
  }

  state(now: number): Pick<State, 'operators' | 'materials' | 'readings'> {
    const { operators, readings } = this;
    const materials = [...this.stores].map(([id, store]) => [id, store.stockAt(now)] as const);
    return {
      ...(operators.size > 0 && { operators: Object.fromEntries(operators) }),
      ...(materials.length > 0 && { materials: Object.fromEntries(materials) }),
      ...(readings.size > 0 && { readings: Object.fromEntries(readings) }),
    };
  }
}
