/** A six-axis arm whose last three axes meet at its wrist. At zero its upper arm is upright and its forearm points to -y. */
import { refuse } from '../../../model/input-error.js';
import { neededRate, optionalRate } from '../checks.js';
import { checkJoints } from '../joints.js';
import type { Physics, Point, Pose } from '../motion.js';
import { plus, poseOf } from '../pose.js';
import type { Pace } from '../profile.js';
import { about, chain, turned } from '../rotation.js';

export const ARM_JOINTS = ['A1', 'A2', 'A3', 'A4', 'A5', 'A6'];

/** Those of `arm.glb`. */
export const DEFAULT_LINKS: readonly number[] = [0.72, 0.18, 0.8, 0.12, 0.85, 0.35];

export interface Links {
  shoulderHeight: number;
  shoulderOffset: number;
  upperArm: number;
  elbowOffset: number;
  forearm: number;
  hand: number;
}

export function linksOf(physics: Physics): Links {
  const links = physics.links ?? DEFAULT_LINKS;
  const [shoulderHeight, shoulderOffset, upperArm, elbowOffset, forearm, hand] = links;
  if (links.length === 6 && links.every(Number.isFinite) && upperArm > 0 && forearm > 0)
    return { shoulderHeight, shoulderOffset, upperArm, elbowOffset, forearm, hand };
  const names = 'shoulder height, shoulder offset, upper arm, elbow offset, forearm and hand';
  return refuse(
    'motion',
    'physics.links',
    `Give six links in metres: ${names}. The upper arm and forearm must be above 0.`,
  );
}

export function jointPaces(physics: Physics): Pace[] {
  const speeds = physics.jointSpeeds ?? ARM_JOINTS.map(() => neededRate(physics, 'turnSpeed'));
  if (speeds.length !== ARM_JOINTS.length || !speeds.every((speed) => speed > 0))
    refuse('motion', 'physics.jointSpeeds', 'Give six jointSpeeds, each more than 0 degrees a second.');
  return speeds.map((speed) => ({ speed, acceleration: optionalRate(physics, 'turnAcceleration') }));
}

const offset = (ahead: number, up: number): Point => ({ x: 0, y: -ahead, z: up });

/** The pose of the grip, in the arm's own frame. */
export function forward(physics: Physics, joints: readonly number[]): Pose {
  checkJoints('joints', joints, ARM_JOINTS);
  const links = linksOf(physics);
  const [a1, a2, a3, a4, a5, a6] = joints;
  const turret = about('z', a1);
  const upperArm = chain(turret, about('x', a2));
  const forearm = chain(upperArm, about('x', a3));
  const hand = chain(forearm, about('y', -a4), about('x', a5), about('y', -a6));
  const grip = [
    turned(turret, offset(links.shoulderOffset, links.shoulderHeight)),
    turned(upperArm, offset(0, links.upperArm)),
    turned(forearm, offset(links.forearm, links.elbowOffset)),
    turned(hand, offset(links.hand, 0)),
  ].reduce(plus);
  return poseOf(grip, hand);
}
