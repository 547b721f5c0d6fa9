import { bisectLeft, bisectRight } from 'd3-array';
import type { View } from './view.js';
import type { Week } from './week.js';

/** The share of operations that may overlap with more others than it has servers, as slips in the record. */
const SLIPS = 0.01;
/** A pause shorter than this share of its usual operation is only the changing of jobs. */
const HANDOVER = 0.05;

/** What a machine's own rows say of it. Times are in milliseconds. */
export class Station {
  readonly week: Week;
  /** Whether work that is under way runs on when it closes. */
  readonly overruns: boolean;
  readonly servers: number;
  readonly usualTime: number;
  readonly handover: number;
  /** The spells in which it had a server free in working hours. */
  private readonly idleFrom: number[] = [];
  private readonly idleTo: number[] = [];

  constructor(
    readonly id: string,
    private readonly view: View,
    rows: Int32Array,
    weekOf: (starts: Float64Array) => Week,
  ) {
    const { start, end, at } = view;
    const starts = Float64Array.from(rows, (row) => start[row]).sort();
    const ends = Float64Array.from(rows, (row) => end[row]).sort();
    const week = (this.week = weekOf(starts));
    let overruns = 0;
    for (const row of week.alwaysOpen ? [] : rows) {
      const [from, to] = [start[row], end[row]];
      if (to < Infinity && week.isOpen(from) && week.working(from, to) < to - from)
        overruns += week.isOpen(to - 1) ? -1 : 1;
    }
    this.overruns = overruns > 0;

    // Counted at each operation's middle, so that ends which overlap a little are no second server.
    const crowds = Int32Array.from(rows, (row) => {
      const middle = (start[row] + Math.min(end[row], at)) / 2;
      return bisectRight(starts, middle) - bisectRight(ends, middle);
    }).sort();
    this.servers = Math.max(1, crowds[Math.ceil((1 - SLIPS) * crowds.length) - 1]);
    this.usualTime = Float64Array.from(rows, (row) => this.worked(row)).sort()[rows.length >> 1];
    this.handover = HANDOVER * this.usualTime;
    this.findIdleSpells(starts, ends);
  }

  /** The working time that a row has had. Work outside the usual hours is overtime, and counts in full. */
  worked(row: number): number {
    const { week, view } = this;
    const [from, to] = [view.start[row], Math.min(view.end[row], view.at)];
    const overtime = this.overruns || !week.isOpen(from) || (view.end[row] === to && !week.isOpen(to - 1));
    return overtime ? to - from : week.working(from, to);
  }

  /** The last instant, up to `until`, at which it would have started a job that had been there since `ready`. */
  lastChance(ready: number, until: number): number {
    const { idleFrom, idleTo, week } = this;
    for (let spell = bisectLeft(idleFrom, until) - 1; spell >= 0 && idleTo[spell] > ready; spell--) {
      const to = Math.min(idleTo[spell], until);
      if (week.working(Math.max(idleFrom[spell], ready), to) > this.handover) return to;
    }
    return ready;
  }

  private findIdleSpells(starts: Float64Array, ends: Float64Array): void {
    const { servers, view } = this;
    const add = (from: number, to: number): void => {
      if (this.week.working(from, to) <= this.handover) return;
      this.idleFrom.push(from);
      this.idleTo.push(to);
    };
    let from = view.from;
    for (let started = 0, ended = 0; started < starts.length || ends[ended] < Infinity;) {
      if (started < starts.length && starts[started] <= ends[ended]) {
        if (++started - ended === servers) add(from, starts[started - 1]);
      } else if (started - ended++ === servers) {
        from = ends[ended - 1];
      }
    }
    if (starts.length - bisectLeft(ends, Infinity) < servers) add(from, view.at);
  }
}
