import type { Catalogue } from '../model/catalogue.js';
import type { Period } from '../model/hours.js';
import { toInstant } from '../model/time.js';
import type { State } from './state.js';

/** Counts the parts finished in the current shift, day and week, for a model that has targets. */
export class Output {
  private periods: (Period & { made: number })[] = [];
  /** When the first of the periods ends. */
  private until = -Infinity;
  /** When counting began, if parts before that are missing. */
  private since = -Infinity;

  constructor(
    private readonly catalogue: Catalogue,
    state: State | undefined,
  ) {
    if (!state) return;
    const { at, made } = state;
    this.roll(Date.parse(at));
    if (!made) return;
    this.since = made.since === undefined ? -Infinity : Date.parse(made.since);
    for (const period of this.periods) period.made = made[period.per] ?? 0;
  }

  /** Negative for parts that turn out not to be good, or not finished. */
  add(parts: number, at: number): void {
    this.roll(at);
    for (const period of this.periods) if (at >= period.from) period.made = Math.max(0, period.made + parts);
  }

  /** Moves on to the periods that hold the instant. */
  roll(at: number): void {
    if (at < this.until || !this.catalogue.model.targets) return;
    if (this.periods.length === 0) this.since = at;
    this.periods = this.catalogue.hours.periodsAt(at).map(
      (period) =>
        this.periods.find(({ per, from }) => per === period.per && from === period.from) ?? {
          ...period,
          made: 0,
        },
    );
    this.until = Math.min(...this.periods.map(({ to }) => to));
  }

  state(): Pick<State, 'made'> {
    if (this.periods.length === 0) return {};
    const partial = this.periods.some(({ from }) => from < this.since);
    const counts = Object.fromEntries(this.periods.map(({ per, made }) => [per, made]));
    return { made: { ...counts, ...(partial && { since: toInstant(this.since) }) } };
  }
}
