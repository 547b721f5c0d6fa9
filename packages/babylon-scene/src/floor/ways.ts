import { clamp } from '@shoptwin/core/stats/clamp.js';
import type { Point } from '../draw/spot.js';
import type { Obstacles } from './obstacles.js';
import { Path, type Waypoint } from './path.js';

/** A machine's bay or a yard. */
export interface Stop {
  door: Point;
  onRail?: boolean;
  direct?: boolean;
  /** Whether its places move from frame to frame. */
  shifts?: boolean;
}

/** The ways that are kept. */
const MOST = 20_000;
/** A traveller with more corners than this still to turn has fallen behind the shop, and skips them. */
const MOST_AHEAD = 6;

/** The ways along the aisles, each found once. */
export class Ways {
  private readonly known = new Map<Stop, Map<Stop, Point[]>>();
  private size = 0;

  constructor(private readonly obstacles: Obstacles) {}

  /** From door to door, at a height. */
  between(from: Stop, to: Stop, y: number): Waypoint[] {
    return this.cornersOf(from, to).map(({ x, z }) => ({ x, y, z, inAisle: true }));
  }

  /**
   * From where a traveller is to a place at a stop. One that is still `on` its way to `from` keeps to that first,
   * since a short cut would pass through machines.
   */
  onward(spot: Point, on: Path | undefined, from: Stop, to: Stop, place: Point, y: number): Path {
    const ahead = on?.ahead.filter(({ inAisle }) => inAisle) ?? [];
    const further = from === to ? [] : this.between(from, to, y);
    const start =
      ahead.length > MOST_AHEAD ? ahead.slice(-1) : [{ ...spot, inAisle: on?.isInAisle }, ...ahead];
    return new Path([...start, ...further, place]);
  }

  private cornersOf(from: Stop, to: Stop): Point[] {
    let way = this.known.get(from)?.get(to);
    if (way) return way;
    if (this.size++ % MOST === 0) this.known.clear();
    if (!this.known.has(from)) this.known.set(from, new Map());
    this.known.get(from)!.set(to, (way = this.obstacles.way(from.door, to.door)));
    return way;
  }
}

/** The real milliseconds in which a move is shown that took the shop no time, from its metres. */
export function showingTime(length: number): number {
  return clamp(300 + 60 * length, 0, 1800);
}
