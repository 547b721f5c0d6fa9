import type { Point } from '../draw/spot.js';
import { overlap, reachOf, type Area } from './area.js';

/** In metres: how far to each side a way is looked for, in what steps, and the room it needs beside its middle line. */
const DETOUR = 12;
const STEP = 0.25;
const CLEARANCE = 0.4;

/** What stands on the floor, filed by the squares of a grid that it touches. */
export class Obstacles {
  private readonly all: Area[] = [];
  private readonly bySquare = new Map<number, Area[]>();

  /** A square's `side` should be about that of the largest area. */
  constructor(readonly side: number) {}

  add(area: Area): void {
    const { bySquare } = this;
    const { left, right, back, front } = this.squaresUnder(area);
    this.all.push(area);
    for (let x = left; x <= right; x++) {
      for (let z = back; z <= front; z++) {
        if (!bySquare.has(keyOf(x, z))) bySquare.set(keyOf(x, z), []);
        bySquare.get(keyOf(x, z))!.push(area);
      }
    }
  }

  /** One of those that overlap an area. */
  under(area: Area): Area | undefined {
    const { left, right, back, front } = this.squaresUnder(area);
    const overlaps = (other: Area): boolean => overlap(area, other);
    if ((right - left + 1) * (front - back + 1) > this.all.length) return this.all.find(overlaps);
    for (let x = left; x <= right; x++) {
      for (let z = back; z <= front; z++) {
        const found = this.bySquare.get(keyOf(x, z))?.find(overlaps);
        if (found) return found;
      }
    }
    return undefined;
  }

  /** The corners of a clear way with two right angles at most, crossing over as near its end as it can; or else a straight line. */
  way(from: Point, to: Point): Point[] {
    for (let step = 0; step <= 2 * (DETOUR / STEP); step++) {
      const offset = STEP * Math.ceil(step / 2) * (step % 2 === 0 ? 1 : -1);
      for (const axis of ['x', 'z'] as const) {
        const corners = [
          from,
          { ...from, [axis]: to[axis] + offset },
          { ...to, [axis]: to[axis] + offset },
          to,
        ];
        if ([2, 1, 0].every((leg) => this.isClear(corners[leg + 1], corners[leg]))) return corners;
      }
    }
    return [from, to];
  }

  /** Along one axis. */
  private isClear(from: Point, to: Point): boolean {
    const [width, depth] = [Math.abs(to.x - from.x), Math.abs(to.z - from.z)];
    const lane = {
      x: (from.x + to.x) / 2,
      y: 0,
      z: (from.z + to.z) / 2,
      angle: 0,
      width: width || 2 * CLEARANCE,
      depth: depth || 2 * CLEARANCE,
    };
    return width + depth === 0 || !this.under(lane);
  }

  private squaresUnder(area: Area): Record<'left' | 'right' | 'back' | 'front', number> {
    const { x, z } = reachOf(area, area.angle);
    const square = (metres: number): number => Math.floor(metres / this.side);
    return {
      left: square(area.x - x),
      right: square(area.x + x),
      back: square(area.z - z),
      front: square(area.z + z),
    };
  }
}

/** Squares that are far apart may share a key, which only costs time. */
function keyOf(x: number, z: number): number {
  return (x << 15) ^ z;
}
