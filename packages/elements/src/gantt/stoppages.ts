import type { Model, Twin } from '@shoptwin/core';
import { catalogueOf } from '@shoptwin/core/model/catalogue.js';
import { gaps, spanOf, union, type Span } from '@shoptwin/core/model/spans.js';
import { MILLISECONDS } from '@shoptwin/core/model/time.js';
import { bisector, rollup } from 'd3-array';
import { failuresUpToNow } from '../shared/failures.js';
import type { Bar } from './bars.js';

/** Beyond this, shifts are too thin to show. */
const LONGEST_WITH_SHIFTS = 100 * MILLISECONDS.d;
const byEnd = bisector(([, to]: Span) => to);

export type Failures = ReadonlyMap<string, Span[]>;

/** When each machine has been down, up to now. */
export function failuresOf(twin: Twin): Failures {
  return rollup(
    failuresUpToNow(twin),
    (own) => own.map(({ from, to }): Span => [from, to]),
    ({ machine }) => machine,
  );
}

/** When work stands still, within the time that is in view. */
export class Stoppages {
  private readonly byCalendar = new Map<string, Span[]>();
  private readonly byMachine = new Map<string, Span[]>();

  constructor(
    private readonly model: Model,
    private readonly failures: Failures,
    private readonly bounds: Span,
  ) {}

  offShift(calendar: string | undefined): Span[] {
    const { bounds, byCalendar } = this;
    if (calendar === undefined || bounds[1] - bounds[0] > LONGEST_WITH_SHIFTS) return [];
    if (!byCalendar.has(calendar))
      byCalendar.set(calendar, catalogueOf(this.model).hours.calendars.get(calendar)!.closed(bounds));
    return byCalendar.get(calendar)!;
  }

  /** The parts of a bar in which its machine works; undefined if that is all of it. */
  stretchesOf({ machine, from, to }: Bar): Span[] | undefined {
    const pauses = machine === undefined ? [] : this.pausesOf(machine);
    const first = byEnd.right(pauses, from);
    if (!(pauses[first]?.[0] < to)) return undefined;
    const stretches = gaps(pauses.slice(first, byEnd.right(pauses, to) + 1), [from, to]);
    // Work that is done wholly out of hours did not wait for them.
    return stretches.length > 0 ? stretches : undefined;
  }

  private pausesOf(id: string): Span[] {
    if (!this.byMachine.has(id)) {
      const { calendar, atShiftEnd, stops = [] } = catalogueOf(this.model).machines.get(id) ?? {};
      const offShift = atShiftEnd === 'pause' ? this.offShift(calendar) : [];
      this.byMachine.set(
        id,
        union([...offShift, ...stops.map(spanOf), ...(this.failures.get(id) ?? [])], this.bounds),
      );
    }
    return this.byMachine.get(id)!;
  }
}
