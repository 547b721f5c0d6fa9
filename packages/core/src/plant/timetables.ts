/** When machines and operators stop by plan: off shift, for maintenance, or by absence. */
import { group } from 'd3-array';
import { clock } from '../kernel/event-list.js';
import type { Catalogue } from '../model/catalogue.js';
import { spanOf, union, type Span } from '../model/spans.js';
import { isAbove, MILLISECONDS } from '../model/time.js';
import type { Start } from './start.js';
import { OFF_SHIFT, PLANNED_STOP } from './tables.js';

/** A calendar is read this far at a time, as runs need it. */
const STRETCH = 28 * MILLISECONDS.d;

/** A list of changes, which every replication shares. A change may leave things as they were. */
export class Timetable {
  slot = 0;
  /** The change that is due next. */
  next = 0;
  private readonly times: number[] = [];
  private readonly stops: boolean[] = [];
  private readUntil: number;

  /** `stopped` gives the stops within some bounds. Instants, and the time unit, are in milliseconds. */
  constructor(
    readonly isCalendar: boolean,
    readonly machines: readonly number[],
    readonly operators: readonly number[],
    private readonly stopped: (bounds: Span) => Span[],
    private readonly origin: number,
    private readonly unit: number,
  ) {
    this.readUntil = origin;
  }

  get cause(): number {
    return this.isCalendar ? OFF_SHIFT : PLANNED_STOP;
  }

  /** Infinity when there are no more. The first is at zero. */
  get nextTime(): number {
    if (this.next === this.times.length && this.readUntil < Infinity) this.readOn();
    return this.next < this.times.length ? this.times[this.next] : Infinity;
  }

  get nextStops(): boolean {
    return this.stops[this.next];
  }

  isAboutToStop(): boolean {
    return !isAbove(this.nextTime, clock.now) && this.nextStops;
  }

  private readOn(): void {
    const first = this.readUntil;
    const end = (this.readUntil = this.isCalendar ? first + STRETCH : Infinity);
    const edges = this.stopped([first, end]).flat();
    if (edges[0] !== first) this.add(first, false);
    edges.forEach((edge, i) => edge < end && this.add(edge, i % 2 === 0));
  }

  private add(instant: number, stops: boolean): void {
    this.times.push((instant - this.origin) / this.unit);
    this.stops.push(stops);
  }
}

export function timetablesOf(
  { model, hours }: Catalogue,
  { at, absentUntil }: Start,
  firstSlot: number,
): Timetable[] {
  const unit = MILLISECONDS[model.timeUnit];
  const [machinesOn, operatorsOn] = [model.machines, model.operators].map((list) =>
    group(list.keys(), (row) => list[row].calendar),
  );
  const once = (machines: number[], operators: number[], spans: Span[]): Timetable[] =>
    spans.some(([, to]) => to > at)
      ? [new Timetable(false, machines, operators, (bounds) => union(spans, bounds), at, unit)]
      : [];
  const timetables = [
    ...[...hours.calendars]
      .filter(([id]) => machinesOn.has(id) || operatorsOn.has(id))
      .map(([id, calendar]) => {
        const closed = calendar.closed.bind(calendar);
        return new Timetable(true, machinesOn.get(id) ?? [], operatorsOn.get(id) ?? [], closed, at, unit);
      }),
    ...model.machines.flatMap(({ stops }, machine) => once([machine], [], stops.map(spanOf))),
    ...absentUntil.flatMap((until, operator) => once([], [operator], [[at, until]])),
  ];
  timetables.forEach((timetable, i) => (timetable.slot = firstSlot + i));
  return timetables;
}
