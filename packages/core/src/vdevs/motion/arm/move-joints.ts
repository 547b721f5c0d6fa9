import { checkJoints, checkWithin, limitsOf, startingJoints } from '../joints.js';
import { allBetween } from '../maths.js';
import type { Geometry, JointMotion, Physics } from '../motion.js';
import { profileOf } from '../profile.js';
import { ARM_JOINTS, jointPaces } from './arm.js';

/** All the joints start and end together. */
export function moveJoints(geometry: Geometry, physics: Physics, joints: readonly number[]): JointMotion {
  checkJoints('joints', joints, ARM_JOINTS);
  checkWithin('joints', joints, limitsOf(physics, ARM_JOINTS), ARM_JOINTS);
  const [from, to] = [startingJoints(geometry, ARM_JOINTS), [...joints]];
  const demands = jointPaces(physics).map((pace, i) => ({ ...pace, distance: to[i] - from[i] }));
  const { duration, shareAt } = profileOf(...demands);
  return { duration, at: (time) => ({ joints: allBetween(from, to, shareAt(time)) }) };
}
