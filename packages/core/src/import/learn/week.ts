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

  constructor(
    readonly open: Uint8Array,
    private readonly zone: Zone,
  ) {
    open.forEach((flag, slot) => (this.openBefore[slot + 1] = this.openBefore[slot] + flag));
    this.alwaysOpen = !open.includes(0);
  }

  isOpen(instant: number): boolean {
    return this.alwaysOpen || this.open[inWeek(slotsAt(this.zone, instant))] === 1;
  }

  working(from: number, to: number): number {
    if (this.alwaysOpen || from >= to) return Math.max(0, to - from);
    // The wall clock goes back once a year.
    return Math.min(to - from, Math.max(0, Math.round(SLOT * (this.openUpTo(to) - this.openUpTo(from)))));
  }

  /** How far an instant is from the nearest working time, before it or after. */
  fromOpen(instant: number): number {
    if (this.isOpen(instant)) return 0;
    const slots = slotsAt(this.zone, instant);
    let [before, after] = [Math.floor(slots), Math.floor(slots)];
    while (!this.open[inWeek(before - 1)]) before--;
    while (!this.open[inWeek(after)]) after++;
    return Math.round(SLOT * Math.min(slots - before, after - slots));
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

  private openUpTo(instant: number): number {
    const slots = slotsAt(this.zone, instant);
    const slot = inWeek(slots);
    const part = this.open[slot] * (slots - Math.floor(slots));
    return Math.floor(slots / SLOTS) * this.openBefore[SLOTS] + this.openBefore[slot] + part;
  }
}
