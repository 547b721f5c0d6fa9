import { bisectLeft, cumsum, sum } from 'd3-array';
import type { CalendarSpec } from '../../model/calendar-schema.js';
import { MILLISECONDS } from '../../model/time.js';
import { WEEKDAYS, type Zone } from '../../model/zone.js';

/** Working hours are learned to a quarter of an hour. */
export const SLOT = 15 * MILLISECONDS.min;
export const SLOTS_A_DAY = MILLISECONDS.d / SLOT;
export const SLOTS = 7 * SLOTS_A_DAY;

/** The slots of the wall clock since a Monday's midnight, with their fraction. */
export function slotsAt(zone: Zone, instant: number): number {
  return (zone.wallTimeOf(instant) + 3 * MILLISECONDS.d) / SLOT;
}

export function inWeek(slot: number): number {
  return ((Math.floor(slot) % SLOTS) + SLOTS) % SLOTS;
}

/** A week's working hours: 1 for each slot that is open. Instants and lengths are in milliseconds. */
export class Week {
  readonly alwaysOpen: boolean;
  private readonly openBefore = new Int32Array(SLOTS + 1);
  /** Days, in order, on which it is closed whatever the week says; and the open slots lost before each. */
  private readonly holidays: readonly number[];
  private readonly lostBefore: Float64Array;

  constructor(
    readonly open: Uint8Array,
    private readonly zone: Zone,
    holidays: readonly number[] = [],
  ) {
    open.forEach((flag, slot) => (this.openBefore[slot + 1] = this.openBefore[slot] + flag));
    this.alwaysOpen = !open.includes(0);
    const openOn = (day: number): number =>
      sum(open.subarray(inWeek(day * SLOTS_A_DAY)).subarray(0, SLOTS_A_DAY));
    this.holidays = holidays.filter((day) => !this.alwaysOpen && openOn(day) > 0);
    this.lostBefore = cumsum([0, ...this.holidays.map(openOn)]);
  }

  isOpen(instant: number): boolean {
    return this.alwaysOpen || this.isOpenIn(slotsAt(this.zone, instant));
  }

  working(from: number, to: number): number {
    if (this.alwaysOpen || from >= to) return Math.max(0, to - from);
    // The wall clock goes back once a year.
    return Math.min(to - from, Math.max(0, Math.round(SLOT * (this.openUpTo(to) - this.openUpTo(from)))));
  }

  /** The instant itself in working hours, and otherwise when they last ended. */
  lastOpen(instant: number): number {
    if (this.isOpen(instant)) return instant;
    const slots = slotsAt(this.zone, instant);
    let before = Math.floor(slots);
    while (!this.isOpenIn(before - 1)) before--;
    return instant - Math.round(SLOT * (slots - before));
  }

  /** How far an instant is from the nearest working time, before it or after. */
  fromOpen(instant: number): number {
    if (this.isOpen(instant)) return 0;
    const slots = slotsAt(this.zone, instant);
    let after = Math.floor(slots);
    while (!this.isOpenIn(after)) after++;
    return Math.min(instant - this.lastOpen(instant), Math.round(SLOT * (after - slots)));
  }

  /** A stretch that is open for longer than a day is cut at each midnight. */
  shifts(): Pick<CalendarSpec['shifts'][number], 'days' | 'start' | 'end'>[] {
    const { open } = this;
    const byHours = new Map<string, ReturnType<Week['shifts']>[number]>();
    const add = (from: number, to: number): void => {
      const [start, end] = [from, to].map((slot) => new Date(slot * SLOT).toISOString().slice(11, 16));
      if (!byHours.has(start + end)) byHours.set(start + end, { days: [], start, end });
      byHours.get(start + end)!.days.push(WEEKDAYS[Math.floor(inWeek(from) / SLOTS_A_DAY)]);
    };
    for (let from = 0; from < SLOTS; from++) {
      if (!open[from] || open[inWeek(from - 1)]) continue;
      let to = from;
      while (open[inWeek(to)]) to++;
      for (let begin = from, end; begin < to; begin = end) {
        end =
          to - from <= SLOTS_A_DAY ? to : Math.min(to, (Math.floor(begin / SLOTS_A_DAY) + 1) * SLOTS_A_DAY);
        add(begin, end);
      }
    }
    return [...byHours.values()];
  }

  holidayDates(): string[] {
    return this.holidays.map((day) => new Date((day - 3) * MILLISECONDS.d).toISOString().slice(0, 10));
  }

  private isOpenIn(slot: number): boolean {
    const day = Math.floor(slot / SLOTS_A_DAY);
    return this.open[inWeek(slot)] === 1 && this.holidays[bisectLeft(this.holidays, day)] !== day;
  }

  private openUpTo(instant: number): number {
    const wall = slotsAt(this.zone, instant);
    const day = Math.floor(wall / SLOTS_A_DAY);
    const passed = bisectLeft(this.holidays, day);
    const slots = this.holidays[passed] === day ? day * SLOTS_A_DAY : wall;
    const slot = inWeek(slots);
    const part = this.open[slot] * (slots - Math.floor(slots));
    return (
      Math.floor(slots / SLOTS) * this.openBefore[SLOTS] +
      this.openBefore[slot] +
      part -
      this.lostBefore[passed]
    );
  }
}
