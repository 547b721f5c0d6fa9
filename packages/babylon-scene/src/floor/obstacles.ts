import { within, type Point } from '../draw/spot.js';
import type { Area } from './layout.js';

/** The side of a square of the floor, in metres. */
const SQUARE = 0.25;
/** How far to each side a way is looked for, in metres, and how much room it needs beside its middle line. */
const DETOUR = 12;
const CLEARANCE = 0.4;

const keyOf = (x: number, z: number): number => Math.round(x / SQUARE) * 2 ** 22 + Math.round(z / SQUARE);

/** The squares of the floor on which something stands. */
export class Obstacles {
  private readonly taken = new Set<number>();

  add(area: Area): void {
    for (const key of squaresOf(area)) this.taken.add(key);
  }

  isFree(area: Area): boolean {
    return squaresOf(area).every((key) => !this.taken.has(key));
  }

  /** The corners of a clear way with two right angles at most, crossing over as near its end as it can; or else a straight line. */
  way(from: Point, to: Point): Point[] {
    for (let step = 0; step <= 2 * (DETOUR / SQUARE); step++) {
      const offset = SQUARE * Math.ceil(step / 2) * (step % 2 === 0 ? 1 : -1);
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
    const [x, z] = [Math.sign(to.x - from.x), Math.sign(to.z - from.z)];
    const length = Math.abs(to.x - from.x) + Math.abs(to.z - from.z);
    for (let gone = 0; gone < length; gone += Math.max(2 * SQUARE, length / 1000))
      for (let side = -CLEARANCE; side <= CLEARANCE; side += CLEARANCE)
        if (this.taken.has(keyOf(from.x + gone * x + side * z, from.z + gone * z + side * x))) return false;
    return true;
  }
}

/** Only those along its edge: whatever runs into it crosses that, and a large machine costs little. */
function squaresOf(area: Area): number[] {
  const keys: number[] = [];
  const [width, depth] = [area.width, area.depth].map((length) => Math.max(SQUARE, length - SQUARE));
  const mark = (x: number, z: number): void => {
    const point = within(area, { x, y: 0, z });
    keys.push(keyOf(point.x, point.z));
  };
  for (const side of [-0.5, 0.5]) {
    for (const inset of [0, -side * 2 * SQUARE]) {
      for (let x = -width / 2; x <= width / 2; x += Math.max(SQUARE / 1.5, width / 500))
        mark(x, side * depth + inset);
      for (let z = -depth / 2; z <= depth / 2; z += Math.max(SQUARE / 1.5, depth / 500))
        mark(side * width + inset, z);
    }
  }
  return keys;
}
