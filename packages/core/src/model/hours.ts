import { Calendar } from './calendar.js';
import type { MachineSpec, Model } from './schema.js';
import { gaps, lengthOf, spanOf, type Span } from './spans.js';
import { MILLISECONDS } from './time.js';
import { weekdayOf, Zone } from './zone.js';

export const PERIODS = ['shift', 'day', 'week'] as const;
export type PeriodKind = (typeof PERIODS)[number];

export interface Period {
  per: PeriodKind;
  /** The name of a shift. */
  name?: string;
  from: number;
  to: number;
}

/** Calendars are read no further back than this, so that a mistyped year costs no time. */
const LONGEST_LOOK_BACK = 3660 * MILLISECONDS.d;

/** A shop's working hours. Instants and lengths are in milliseconds. */
export class Hours {
  readonly zone: Zone;
  readonly calendars: ReadonlyMap<string, Calendar>;

  constructor(private readonly model: Model) {
    this.zone = new Zone(model.timeZone ?? 'UTC');
    this.calendars = new Map(model.calendars.map((spec) => [spec.id, new Calendar(spec, this.zone)]));
  }

  /** Whether a machine or an operator is on shift. With no calendar, always. */
  isOnShift({ calendar }: { calendar?: string }, at: number): boolean {
    return calendar === undefined || this.calendars.get(calendar)!.open([at, at + 1]).length > 0;
  }

  stopAt({ stops }: MachineSpec, at: number): MachineSpec['stops'][number] | undefined {
    return stops.find(({ from, to }) => Date.parse(from) <= at && at < Date.parse(to));
  }

  /** The time in which the machine is meant to work: its shifts, less its planned stops. */
  planned({ calendar, stops }: Pick<MachineSpec, 'calendar' | 'stops'>, from: number, to: number): number {
    if (!(from < to)) return 0;
    if (calendar === undefined && stops.length === 0) return to - from;
    const bounds: Span = [Math.max(from, to - LONGEST_LOOK_BACK), to];
    const closed = calendar === undefined ? [] : this.calendars.get(calendar)!.closed(bounds);
    return lengthOf(gaps([...closed, ...stops.map(spanOf)], bounds));
  }

  /** The time in which work that is under way on the machine goes on, failures aside. */
  working(machine: MachineSpec, from: number, to: number): number {
    return this.planned(machine.atShiftEnd === 'finish' ? { stops: machine.stops } : machine, from, to);
  }

  /** The shift, day and week that hold an instant. Weeks start on Monday. Without a calendar there is no shift. */
  periodsAt(at: number): Period[] {
    const { zone, model } = this;
    const day = zone.dayOf(at);
    const monday = day - weekdayOf(day);
    const shift = this.calendars.get(model.targets?.calendar ?? model.calendars[0]?.id)?.shiftAt(at);
    return [
      ...(shift ? [{ per: 'shift' as const, ...shift }] : []),
      { per: 'day', from: zone.instantOf(day), to: zone.instantOf(day + 1) },
      { per: 'week', from: zone.instantOf(monday), to: zone.instantOf(monday + 7) },
    ];
  }
}

/** Whether the model's behaviour depends on the date. */
export function isDated({ calendars, machines, materials, orders, targets }: Model): boolean {
  return (
    calendars.length > 0 ||
    targets !== undefined ||
    machines.some(({ stops }) => stops.length > 0) ||
    materials.some(({ deliveries }) => deliveries.length > 0) ||
    orders.some(({ released, due }) => released ?? due)
  );
}
