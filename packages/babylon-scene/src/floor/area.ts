import { extent } from 'd3-array';
import { within, type Point, type Spot } from '../draw/spot.js';

/** A rectangle on the floor, about its middle. */
export interface Area extends Spot {
  width: number;
  depth: number;
}

export interface Footprint {
  size: Point;
  middle: Point;
}

export function areaAt(spot: Spot, { x, z }: Point, width: number, depth: number): Area {
  const middle = within(spot, { x, y: 0, z });
  return { x: middle.x, y: 0, z: middle.z, angle: middle.angle, width, depth };
}

export function cornersOf(area: Area): Spot[] {
  return [-1, 1].flatMap((i) =>
    [-1, 1].map((j) => within(area, { x: (i * area.width) / 2, y: 0, z: (j * area.depth) / 2 })),
  );
}

/** The least area at an angle that holds the others, and a margin. */
export function around(areas: readonly Area[], margin: number, angle = 0): Area {
  const origin = { x: 0, y: 0, z: 0, angle };
  const corners = areas.flatMap(cornersOf).map((corner) => within({ ...origin, angle: -angle }, corner));
  const [[left, right], [back, front]] = (['x', 'z'] as const).map(
    (axis) => extent(corners, (at) => at[axis]) as number[],
  );
  const middle = { x: (left + right) / 2, y: 0, z: (back + front) / 2 };
  return areaAt(origin, middle, right - left + 2 * margin, front - back + 2 * margin);
}

/** A strip that heads from one point to another. */
export function areaBetween(from: Point, to: Point, width: number): Area {
  const [across, along] = [to.x - from.x, to.z - from.z];
  const middle = { x: from.x + across / 2, y: 0, z: from.z + along / 2 };
  return { ...middle, angle: Math.atan2(across, along), width, depth: Math.hypot(across, along) };
}

export function overlap(a: Area, b: Area): boolean {
  return !isBeyond(a, b) && !isBeyond(b, a);
}

/** How far an area that is turned by an angle reaches from its middle, along each axis. */
export function reachOf({ width, depth }: Area, angle: number): { x: number; z: number } {
  const [cos, sin] = [Math.abs(Math.cos(angle)), Math.abs(Math.sin(angle))];
  return { x: (cos * width + sin * depth) / 2, z: (sin * width + cos * depth) / 2 };
}

/** Whether all of `other` lies past one edge of an area. Two rectangles are apart only if that holds one way round. */
function isBeyond(area: Area, other: Area): boolean {
  const reach = reachOf(other, other.angle - area.angle);
  const { x, z } = within(
    { x: 0, y: 0, z: 0, angle: -area.angle },
    { x: other.x - area.x, y: 0, z: other.z - area.z },
  );
  return Math.abs(x) >= area.width / 2 + reach.x || Math.abs(z) >= area.depth / 2 + reach.z;
}
