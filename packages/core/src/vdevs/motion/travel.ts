/** Motions of a whole unit, in its parent's frame. */
import { refuse } from '../../model/input-error.js';
import { checkNumber, checkPoint, neededRate, optionalRate, travelPace } from './checks.js';
import { atan2, locate, wrap } from './maths.js';
import type { Geometry, Motion, Physics, Point, Pose } from './motion.js';
import { distance, pointBetween, poseOf } from './pose.js';
import { profileOf } from './profile.js';
import { about, chain, rotationOf, type Axis } from './rotation.js';

/** In a straight line, without turning. */
export function move(geometry: Geometry, physics: Physics, target: Point): Motion {
  checkPoint('target', target);
  const [from, to] = [{ ...geometry.pose }, { ...target }];
  const { duration, shareAt } = profileOf({ distance: distance(from, to), ...travelPace(physics) });
  return { duration, at: (time) => ({ pose: { ...from, ...pointBetween(from, to, shareAt(time)) } }) };
}

/** On the spot, right-handed about a line parallel to the parent's axis. */
export function rotate(geometry: Geometry, physics: Physics, axis: Axis, degrees: number): Motion {
  if (!['x', 'y', 'z'].includes(axis)) refuse('motion', 'axis', `There is no axis "${axis}". Use x, y or z.`);
  checkNumber('degrees', degrees);
  const { x, y, z } = geometry.pose;
  const from = rotationOf(geometry.pose);
  const { duration, shareAt } = profileOf({
    distance: degrees,
    speed: neededRate(physics, 'turnSpeed'),
    acceleration: optionalRate(physics, 'turnAcceleration'),
  });
  const poseAt = (share: number): Pose => poseOf({ x, y, z }, chain(about(axis, degrees * share), from));
  return { duration, at: (time) => ({ pose: { ...poseAt(shareAt(time)), x, y, z } }) };
}

/** A unit's front is its -y side. Straight up or down, it keeps the heading that it has. */
function heading(from: Pose, to: Point): number {
  return from.x === to.x && from.y === to.y ? from.rz : wrap(atan2(to.x - from.x, from.y - to.y));
}

/** Through the points without stopping. Its heading changes at once at each corner. */
export function follow(geometry: Geometry, physics: Physics, points: readonly Point[]): Motion {
  const corners: Pose[] = [{ ...geometry.pose }];
  const marks = [0];
  points.forEach((point, i) => {
    checkPoint(`points[${i}]`, point);
    corners.push({ ...corners[i], x: point.x, y: point.y, z: point.z, rz: heading(corners[i], point) });
    marks.push(marks[i] + distance(corners[i], point));
  });
  const length = marks[points.length];
  const { duration, shareAt } = profileOf({ distance: length, ...travelPace(physics) });
  return {
    duration,
    at(time) {
      if (length === 0) return { pose: { ...corners[0] } };
      const { span, share } = locate(marks, length * shareAt(time));
      return { pose: { ...corners[span + 1], ...pointBetween(corners[span], corners[span + 1], share) } };
    },
  };
}
