import type { CalendarSpec, ShiftSpec } from './calendar-schema.js';
import { gaps, spanOf, union, type Span } from './spans.js';
import { MILLISECONDS } from './time.js';
import { weekdayOf, WEEKDAYS, type Zone } from './zone.js';

const MINUTES_A_DAY = 1440;
/** How far a shift is looked for on either side of an instant, in days. */
const FURTHEST_SHIFT = 370;

/** One working of a shift. It is the current one from its start until the next starts. */
export interface Shift {
  name: string | undefined;
  from: number;
  to: number;
}

/** A shift and its breaks, in minutes from the midnight before it starts. */
export function minutesOf({ start, end, breaks }: ShiftSpec): { whole: Span; breaks: Span[] } {
  const firstFrom = (time: string, earliest: number): number => {
    const [hours, minutes] = time.split(':').map(Number);
    const minute = 60 * hours + minutes;
    return minute + MINUTES_A_DAY * Math.max(0, Math.ceil((earliest - minute) / MINUTES_A_DAY));
  };
  const spanFrom = (start: string, end: string, earliest: number): Span => {
    const from = firstFrom(start, earliest);
    return [from, firstFrom(end, from + 1)];
  };
  const whole = spanFrom(start, end, 0);
  return { whole, breaks: breaks.map(({ start, end }) => spanFrom(start, end, whole[0])) };
}

/** When a calendar is open. Shifts keep to the wall clock, so one is an hour short or long when the clocks change. */
export class Calendar {
  private readonly holidays: Set<number>;
  private readonly overtime: Span[];
  private readonly shifts: { spec: ShiftSpec; start: number; working: Span[] }[];
  private readonly days = new Map<number, Span[]>();

  constructor(
    { shifts, holidays, overtime }: CalendarSpec,
    private readonly zone: Zone,
  ) {
    this.holidays = new Set(holidays.map((date) => Date.parse(date) / MILLISECONDS.d));
    this.overtime = overtime.map(spanOf);
    this.shifts = shifts.map((spec) => {
      const { whole, breaks } = minutesOf(spec);
      return { spec, start: whole[0], working: gaps(breaks, whole) };
    });
  }

  open(bounds: Span): Span[] {
    const spans = [...this.overtime];
    const last = this.zone.dayOf(bounds[1]);
    for (let day = this.zone.dayOf(bounds[0]) - 1; day <= last; day++) spans.push(...this.openOn(day));
    return union(spans, bounds);
  }

  closed(bounds: Span): Span[] {
    return gaps(this.open(bounds), bounds);
  }

  /** The shift that started last, if there is one within a year on either side. */
  shiftAt(instant: number): Shift | undefined {
    const today = this.zone.dayOf(instant);
    for (const reach of [4, FURTHEST_SHIFT]) {
      const starts = Array.from({ length: 2 * reach + 1 }, (_, i) => today - reach + i)
        .flatMap((day) =>
          this.shiftsOn(day).map(({ spec, start }) => ({
            name: spec.name,
            from: this.zone.instantOf(day, start),
          })),
        )
        .sort((a, b) => a.from - b.from);
      const next = starts.findIndex(({ from }) => from > instant);
      if (next > 0) return { ...starts[next - 1], to: starts[next].from };
    }
    return undefined;
  }

  private shiftsOn(day: number): Calendar['shifts'] {
    const weekday = WEEKDAYS[weekdayOf(day)];
    return this.holidays.has(day) ? [] : this.shifts.filter(({ spec }) => spec.days.includes(weekday));
  }

  private openOn(day: number): Span[] {
    if (!this.days.has(day)) {
      const minutes = this.shiftsOn(day).flatMap(({ working }) => working);
      this.days.set(
        day,
        minutes.map(([from, to]) => [this.zone.instantOf(day, from), this.zone.instantOf(day, to)]),
      );
    }
    return this.days.get(day)!;
  }
}
