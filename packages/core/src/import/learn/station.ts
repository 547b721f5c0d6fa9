import { bisectLeft, bisectRight } from 'd3-array';
import { MILLISECONDS } from '../../model/time.js';
import { longestChangeover } from './changeovers.js';
import { someOf } from './sorting.js';
import type { Timeline, View } from './view.js';
import type { Week } from './week.js';

/** The share of operations that may overlap with more others than it has servers, as slips in the record. */
const SLIPS = 0.01;
/** A pause shorter than this share of its usual operation is only the changing of jobs. */
const HANDOVER = 0.05;
const LONGEST_BREAK = 2 * MILLISECONDS.h;
/** It takes jobs in turn if no more than this share of those that waited were overtaken. */
const OUT_OF_TURN = 0.05;

/** What a machine's own rows say of it. Times are in milliseconds. */
export class Station {
  /** In order. */
  readonly arrivals: Float64Array;
  readonly starts: Float64Array;
  readonly week: Week;
  /** Whether work that is under way runs on when it closes. */
  readonly overruns: boolean;
  readonly servers: number;
  readonly usualTime: number;
  /** No pause up to this long is a wait. */
  handover: number;
  private changesOver = false;
  /** When the last to arrive of the jobs that it has started did so, if it takes them in turn. */
  private servedUpTo = -Infinity;
  /** The spells in which it had a server free in working hours. */
  private readonly idleFrom: number[] = [];
  private readonly idleTo: number[] = [];

  constructor(
    readonly id: string,
    private readonly view: View,
    readonly rows: Int32Array,
    weekOf: (timeline: Timeline) => Week,
  ) {
    const { start, end, at } = view;
    const timeline = view.timelineOf(rows);
    const { arrivals, starts, ends } = timeline;
    [this.arrivals, this.starts] = [arrivals, starts];
    const week = (this.week = weekOf(timeline));
    const sample = someOf(rows, 1000);
    let overruns = 0;
    for (const row of week.alwaysOpen ? [] : sample) {
      const [from, to] = [start[row], end[row]];
      const closed = to < Infinity && week.isOpen(from) ? to - from - week.working(from, to) : 0;
      if (closed > 0 && !week.isOpen(to - 1)) overruns++;
      // Work that spans a short break ends in working hours whether it paused or not.
      else if (closed > LONGEST_BREAK) overruns--;
    }
    this.overruns = overruns > 0;

    // Counted at each operation's middle, so that ends which overlap a little are no second server.
    const crowds = Int32Array.from(sample, (row) => {
      const middle = (start[row] + Math.min(end[row], at)) / 2;
      return bisectRight(starts, middle) - bisectRight(ends, middle);
    }).sort();
    this.servers = Math.max(1, crowds[Math.ceil((1 - SLIPS) * crowds.length) - 1]);
    this.usualTime = Float64Array.from(sample, (row) => this.worked(row)).sort()[sample.length >> 1];
    this.handover = HANDOVER * this.usualTime;
  }

  /** The working time that a row has had. Work that starts or ends outside the usual hours had overtime there. */
  worked(row: number): number {
    const { week, view } = this;
    const [from, to] = [view.start[row], Math.min(view.end[row], view.at)];
    if (this.overruns) return to - from;
    const [usual, ended] = [week.working(from, to), view.end[row] === to];
    if (usual === 0 && ended) return to - from;
    return Math.min(to - from, usual + week.fromOpen(from) + (ended ? week.fromOpen(to) : 0));
  }

  /** The last instant, up to `until`, at which it would have started a job that had been there since `ready`. */
  lastChance(ready: number, until: number): number {
    const { idleFrom, idleTo, week } = this;
    for (let spell = bisectLeft(idleFrom, until) - 1; spell >= 0 && idleTo[spell] > ready; spell--) {
      const to = Math.min(idleTo[spell], until);
      if (week.working(Math.max(idleFrom[spell], ready), to) <= this.handover) continue;
      // A job that starts as the machine opens may have come at any time since it closed.
      const setOut = to - this.handover - 1;
      return week.isOpen(setOut) ? to : Math.max(ready, week.lastOpen(setOut));
    }
    return ready;
  }

  /** `freed` says when each row's server was free again. */
  findIdleSpells(freed: Float64Array): void {
    const { servers, starts, view } = this;
    const ends = view.sorted(freed, this.rows);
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
    this.findChangeovers();
    this.findTurn();
  }

  /** The changeover before a row, which takes the machine's time as the work does. */
  changeover(row: number): number {
    const pause = this.changesOver ? this.pauseBefore(row) : 0;
    return pause <= this.handover ? pause : 0;
  }

  /** Whether it takes jobs in turn, and has started one that came after `ready`. */
  hasPassed(ready: number): boolean {
    return this.servedUpTo > ready + this.handover;
  }

  private pauseBefore(row: number): number {
    const { start, ready } = this.view;
    const spell = bisectLeft(this.idleTo, start[row]);
    if (this.idleTo[spell] !== start[row]) return 0;
    return this.week.working(Math.max(this.idleFrom[spell], ready[row]), start[row]);
  }

  private findChangeovers(): void {
    const { start, ready } = this.view;
    const starts = someOf(this.rows, 1000).map((row) => {
      const pause = this.pauseBefore(row);
      const others = bisectRight(this.arrivals, start[row] - pause) - bisectRight(this.starts, start[row]);
      return { pause, others, queued: this.week.working(ready[row], start[row]) > pause + this.handover };
    });
    const longest = longestChangeover(starts, this.usualTime);
    this.changesOver = longest > this.handover;
    if (this.changesOver) this.handover = longest;
  }

  private findTurn(): void {
    const { start, ready } = this.view;
    let [latest, waited, overtaken] = [-Infinity, 0, 0];
    for (const row of this.rows) {
      waited += +(start[row] - ready[row] > this.handover);
      overtaken += +(latest > ready[row] + this.handover);
      latest = Math.max(latest, ready[row]);
    }
    if (overtaken + 1 <= OUT_OF_TURN * waited) this.servedUpTo = latest;
  }
}
