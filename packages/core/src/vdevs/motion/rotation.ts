/** Orientations as unit quaternions, which have no singular angles. */
import { atan2, cos, norm, sin } from './maths.js';
import type { Point, Pose } from './motion.js';

export interface Rotation extends Point {
  w: number;
}

export type Axis = keyof Point;
type Angles = Omit<Pose, Axis>;

export function about(axis: Axis, degrees: number): Rotation {
  return { w: cos(degrees / 2), x: 0, y: 0, z: 0, [axis]: sin(degrees / 2) };
}

/** Each rotation is in the frame that those before it leave. */
export function chain(...rotations: Rotation[]): Rotation {
  return rotations.reduce((a, b) => ({
    w: a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    x: a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
    y: a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
    z: a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
  }));
}

export const undo = ({ w, x, y, z }: Rotation): Rotation => ({ w, x: -x, y: -y, z: -z });

export function turned(rotation: Rotation, point: Point): Point {
  const { x, y, z } = chain(rotation, { w: 0, x: point.x, y: point.y, z: point.z }, undo(rotation));
  return { x, y, z };
}

export const rotationOf = ({ rx, ry, rz }: Angles): Rotation =>
  chain(about('z', rz), about('y', ry), about('x', rx));

/** Where `ry` is ±90, `rx` and `rz` turn about one line, and `rz` takes it all. */
export function anglesOf({ w, x, y, z }: Rotation): Angles {
  const sumWeight = norm(w - y, z + x);
  const differenceWeight = norm(w + y, z - x);
  let halfSum = atan2(z + x, w - y);
  let halfDifference = atan2(z - x, w + y);
  if (sumWeight < 1e-12) halfSum = halfDifference;
  if (differenceWeight < 1e-12) halfDifference = halfSum;
  return {
    rx: halfSum - halfDifference,
    ry: 2 * atan2(differenceWeight, sumWeight) - 90,
    rz: halfSum + halfDifference,
  };
}

/** The shorter way from one orientation to another, about one axis. */
export function turnBetween(from: Rotation, to: Rotation): { degrees: number; at(share: number): Rotation } {
  const { w, x, y, z } = chain(undo(from), to);
  const sine = norm(x, y, z);
  const half = atan2(sine, Math.abs(w));
  return {
    degrees: 2 * half,
    at(share) {
      const scale = sine && ((w < 0 ? -1 : 1) * sin(half * share)) / sine;
      return chain(from, { w: cos(half * share), x: x * scale, y: y * scale, z: z * scale });
    },
  };
}
