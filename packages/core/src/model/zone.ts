import { tzOffset } from '@date-fns/tz/tzOffset';
import { MILLISECONDS } from './time.js';

const { d: DAY, min: MINUTE } = MILLISECONDS;

export const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;

export function isTimeZone(name: string): boolean {
  // Any text that ends in an offset has one, so those are told apart first.
  if (/[+-]\d/.test(name) && !/^(Etc\/GMT)?[+-][\d:]+$/.test(name)) return false;
  return name === 'UTC' || !Number.isNaN(tzOffset(name, new Date(0)));
}

/** The wall clock of a time zone. Instants are in milliseconds, and days are counted, since 1970. */
export class Zone {
  private readonly offsets = new Map<number, number>();

  constructor(private readonly name: string) {}

  /** A time that the clocks skip is read by the old offset, and one that they repeat means its first turn. */
  instantOf(day: number, minutes = 0): number {
    const wall = day * DAY + minutes * MINUTE;
    const near = Math.floor(wall / DAY);
    const [before, after] = [this.offsetOn(near - 1), this.offsetOn(near + 2)];
    const changed =
      before !== after && this.offsetAt(wall - before) !== before && this.offsetAt(wall - after) === after;
    return wall - (changed ? after : before);
  }

  dayOf(instant: number): number {
    let day = Math.floor(instant / DAY) + 1;
    while (this.instantOf(day) > instant) day--;
    return day;
  }

  /** What the clocks show, as milliseconds since their midnight of 1970. */
  wallTimeOf(instant: number): number {
    const day = Math.floor(instant / DAY);
    const offset = this.offsetOn(day);
    return instant + (offset === this.offsetOn(day + 1) ? offset : this.offsetAt(instant));
  }

  private offsetOn(day: number): number {
    if (!this.offsets.has(day)) this.offsets.set(day, this.offsetAt(day * DAY));
    return this.offsets.get(day)!;
  }

  /** The first use of `Intl` loads its data, which takes tens of milliseconds, so UTC does without. */
  private offsetAt(instant: number): number {
    return this.name === 'UTC' ? 0 : tzOffset(this.name, new Date(instant)) * MINUTE;
  }
}

/** 0 for Monday. */
export function weekdayOf(day: number): number {
  return (((day + 3) % 7) + 7) % 7;
}
