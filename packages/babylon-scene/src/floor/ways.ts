import { clamp, type Point } from '../draw/spot.js';
import type { Obstacles } from './obstacles.js';

/** A machine's bay or a yard. */
export interface Stop {
  door: Point;
}

/** The ways that are kept. */
const MOST = 20_000;

/** The ways along the aisles, each found once. */
export class Ways {
  private readonly known = new Map<Stop, Map<Stop, Point[]>>();
  private size = 0;

  constructor(private readonly obstacles: Obstacles) {}

  between(from: Stop, to: Stop): Point[] {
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
