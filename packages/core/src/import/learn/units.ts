import type { Duration } from '../../model/duration-schema.js';
import { scaled } from '../../model/duration.js';
import { MILLISECONDS, type TimeUnit } from '../../model/time.js';

/** The first of the units in which a time, given in milliseconds, is a quarter or more; or else seconds. */
export function unitFor(time: number, units: readonly TimeUnit[]): TimeUnit {
  return units.find((unit) => time >= MILLISECONDS[unit] / 4) ?? 's';
}

/** From milliseconds, to four figures, which say all that a log can. */
export function inUnit(duration: Duration, unit: TimeUnit): Duration {
  const round = (_: string, value: unknown): unknown =>
    typeof value === 'number' ? Number(value.toPrecision(4)) : value;
  return JSON.parse(JSON.stringify(scaled(duration, 1 / MILLISECONDS[unit]), round)) as Duration;
}
