import { between, norm, wrap } from './maths.js';
import type { Point, Pose } from './motion.js';
import { anglesOf, chain, rotationOf, turned, undo, type Rotation } from './rotation.js';

export const ORIGIN: Readonly<Pose> = Object.freeze({ x: 0, y: 0, z: 0, rx: 0, ry: 0, rz: 0 });

export const plus = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y, z: a.z + b.z });
const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y, z: a.z - b.z });

export const distance = (a: Point, b: Point): number => norm(a.x - b.x, a.y - b.y, a.z - b.z);

export function pointBetween(from: Point, to: Point, share: number): Point {
  return {
    x: between(from.x, to.x, share),
    y: between(from.y, to.y, share),
    z: between(from.z, to.z, share),
  };
}

// Rounding noise is dropped so that a guard can compare a quarter turn with 90. Adding zero turns -0 into 0.
const tidyLength = (metres: number): number => Math.round(metres * 1e12) / 1e12 + 0;
const tidyAngle = (degrees: number): number => wrap(Math.round(wrap(degrees) * 1e10) / 1e10) + 0;

export function poseOf({ x, y, z }: Point, rotation: Rotation): Pose {
  const { rx, ry, rz } = anglesOf(rotation);
  const point = { x: tidyLength(x), y: tidyLength(y), z: tidyLength(z) };
  return { ...point, rx: tidyAngle(rx), ry: tidyAngle(ry), rz: tidyAngle(rz) };
}

/** `local`, which is in the frame of `parent`, in the frame that `parent` is in. */
export function compose(parent: Pose, local: Pose): Pose {
  const rotation = rotationOf(parent);
  return poseOf(plus(parent, turned(rotation, local)), chain(rotation, rotationOf(local)));
}

/** The pose that, composed with `parent`, gives `world`. */
export function relativeTo(parent: Pose, world: Pose): Pose {
  const back = undo(rotationOf(parent));
  return poseOf(turned(back, minus(world, parent)), chain(back, rotationOf(world)));
}
