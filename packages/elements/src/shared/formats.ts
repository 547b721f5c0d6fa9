import type { Forecast } from '@shoptwin/core';
import type { Sliced } from '@shoptwin/core/work/slices.js';
import { MILLISECONDS } from '@shoptwin/core/model/time.js';
import { Zone } from '@shoptwin/core/model/zone.js';

export { percent } from '@shoptwin/core/model/wording.js';

const { s: SECOND, min: MINUTE, h: HOUR, d: DAY } = MILLISECONDS;

export const PERIOD_NAMES = { shift: 'This shift', day: 'Today', week: 'This week' };

/** Formatters are slow to make, so each is made once, and only when it is used. */
function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}

const decimals = [0, 1, 2].map((digits) =>
  once(() => new Intl.NumberFormat(undefined, { maximumFractionDigits: digits })),
);

export function number(value: number, digits: 0 | 1 | 2 = 0): string {
  return decimals[digits]().format(value);
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${number(count, 1)} ${count === 1 ? one : many}`;
}

/** The unit that suits a span of milliseconds. */
export function unitFor(span: number): { name: string; length: number } {
  if (span < 90 * SECOND) return { name: 's', length: SECOND };
  if (span < 90 * MINUTE) return { name: 'min', length: MINUTE };
  return span < 72 * HOUR ? { name: 'h', length: HOUR } : { name: 'd', length: DAY };
}

/** A span of milliseconds as a number in a unit, to two figures. */
export function inUnit(span: number, { length }: { length: number }): string {
  return number(span / length, span < length ? 2 : span < 10 * length ? 1 : 0);
}

export function duration(span: number): string {
  const unit = unitFor(span);
  return `${unit.length < HOUR && span >= SECOND ? number(span / unit.length) : inUnit(span, unit)} ${unit.name}`;
}

/** What a forecast covers: in its own days, if that is one or more. */
export function horizonOf({ horizon, dayLength, timeUnit }: Forecast): string {
  const unit = MILLISECONDS[timeUnit];
  if (horizon < dayLength) return duration(horizon * unit);
  const days = counted(horizon / dayLength, 'day');
  return dayLength * unit === DAY ? days : `${days} of ${duration(dayLength * unit)}`;
}

/** Writes instants, given in milliseconds since 1970, in one time zone. */
export class Formats {
  /** Set when the zone is not known; the browser's is used. */
  readonly error?: Error;
  private readonly time = this.format({ hour: '2-digit', minute: '2-digit', hourCycle: 'h23' });
  private readonly seconds = this.format({ timeStyle: 'medium', hourCycle: 'h23' });
  private readonly date = this.format({ dateStyle: 'short' });
  private readonly day = this.format({ month: 'short', day: 'numeric' });
  private readonly weekdayAlone = this.format({ weekday: 'short' });
  private readonly weekday = this.format({ weekday: 'short', month: 'short', day: 'numeric' });

  private timeZone: string | undefined;
  private zone: Zone | undefined;

  constructor(readonly asked?: string) {
    this.timeZone = asked;
    try {
      if (asked) this.time();
    } catch {
      this.timeZone = undefined;
      this.error = new Error(`"${asked}" is not a time zone. Use a name such as "Europe/Berlin".`);
    }
  }

  /** Makes the formatters one at a time, as the first use of each loads locale data. */
  *warmUp(): Sliced<void> {
    for (const make of [...decimals, this.time, this.day, this.weekday, this.weekdayAlone]) yield void make();
  }

  /** The wall clock of the zone in use. */
  get clock(): Zone {
    return (this.zone ??= new Zone(this.time().resolvedOptions().timeZone));
  }

  timeOf(instant: number): string {
    return this.time().format(instant);
  }

  dayOf(instant: number): string {
    return this.weekday().format(instant);
  }

  weekdayOf(instant: number): string {
    return this.weekdayAlone().format(instant);
  }

  full(instant: number): string {
    return `${this.dayOf(instant)}, ${this.timeOf(instant)}`;
  }

  toTheSecond(instant: number): string {
    return `${this.dayOf(instant)}, ${this.seconds().format(instant)}`;
  }

  /** As briefly as it can be told from `now`: the time alone on the same day, and the date alone when far off. */
  near(instant: number, now: number): string {
    if (Math.abs(instant - now) > 300 * DAY) return this.date().format(instant);
    if (Math.abs(instant - now) > 7 * DAY) return this.day().format(instant);
    if (this.day().format(instant) === this.day().format(now)) return this.timeOf(instant);
    // Within five days, the day of the week is plainer than the date.
    return `${(Math.abs(instant - now) < 5 * DAY && instant > now ? this.weekdayAlone : this.day)().format(instant)} ${this.timeOf(instant)}`;
  }

  private format(options: Intl.DateTimeFormatOptions): () => Intl.DateTimeFormat {
    return once(() => new Intl.DateTimeFormat(undefined, { ...options, timeZone: this.timeZone }));
  }
}
