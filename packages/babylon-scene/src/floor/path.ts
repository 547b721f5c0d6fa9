import { clamp } from '@shoptwin/core/stats/clamp.js';
import type { Point, Spot } from '../draw/spot.js';

/** A leg between two points that are both `inAisle` is clear of the machines. */
export interface Waypoint extends Point {
  inAisle?: boolean;
}

/** A line through points, for one traveller. */
export class Path {
  readonly length: number;
  /** From the start to each point. */
  private readonly distances = [0];
  /** The number of the point that the traveller is heading for. */
  private next = 1;

  constructor(readonly points: readonly Waypoint[]) {
    for (let i = 1; i < points.length; i++) {
      const [a, b] = [points[i - 1], points[i]];
      this.distances.push(this.distances[i - 1] + Math.hypot(b.x - a.x, b.y - a.y, b.z - a.z));
    }
    this.length = this.distances.at(-1)!;
  }

  get ahead(): Waypoint[] {
    return this.points.slice(this.next);
  }

  get isInAisle(): boolean {
    return this.points[this.next - 1].inAisle === true && this.points[this.next].inAisle === true;
  }

  /** Puts the traveller's spot that share of the way along, heading on. */
  place(share: number, spot: Spot): void {
    const { points, distances } = this;
    const gone = clamp(share) * this.length;
    let next = 1;
    while (next < points.length - 1 && distances[next] <= gone) next++;
    const [a, b] = [points[next - 1], points[next]];
    const part = (gone - distances[next - 1]) / (distances[next] - distances[next - 1]) || 0;
    spot.x = a.x + part * (b.x - a.x);
    spot.y = a.y + part * (b.y - a.y);
    spot.z = a.z + part * (b.z - a.z);
    spot.angle = Math.atan2(b.x - a.x, b.z - a.z);
    this.next = next;
  }
}
