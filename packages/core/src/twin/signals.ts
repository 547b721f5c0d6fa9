import { refuse } from '../model/input-error.js';
import { LIMITS } from '../model/limits.js';
import { shown } from '../model/wording.js';
import type { EventOf } from './events.js';
import { late, type Verdict } from './fault.js';
import type { SignalValues } from './signal-schema.js';

/** The latest value of each of one machine's signals. Times are in milliseconds. */
export class Signals {
  /** When each was last told. */
  private readonly told: Map<string, number>;

  /** `values` is replaced, never changed, and only when one of them differs. */
  constructor(
    public values: SignalValues = {},
    at = -Infinity,
  ) {
    this.told = new Map(Object.keys(values).map((name) => [name, at]));
  }

  take({ machine, values, at: instant }: EventOf<'signals'>, at: number): Verdict {
    const { told } = this;
    const names = Object.keys(values);
    if (told.size + names.filter((name) => !told.has(name)).length > LIMITS.signals)
      refuse('event', 'values', `${shown(machine)} would pass the limit of ${LIMITS.signals} signals.`);
    const fresh = names.filter((name) => at >= (told.get(name) ?? at));
    for (const name of fresh) told.set(name, at);
    if (fresh.some((name) => values[name] !== this.values[name]))
      this.values = { ...this.values, ...Object.fromEntries(fresh.map((name) => [name, values[name]])) };
    return fresh.length < names.length ? late('signals', machine, instant) : undefined;
  }
}
