/** The choice of one solution for a pose. */
import { refuse } from '../../../model/input-error.js';
import { checkPose, shown } from '../checks.js';
import { checkJoints, limitsOf, noLimits, SLACK, type Limits } from '../joints.js';
import { clamp } from '../../../stats/clamp.js';
import {} from '../maths.js';
import type { Physics, Point, Pose } from '../motion.js';
import { rotationOf, type Rotation } from '../rotation.js';
import { ARM_JOINTS, linksOf, type Links } from './arm.js';
import { solutions } from './solutions.js';

export const UNLIMITED = noLimits(ARM_JOINTS);
const ZERO_POSE = ARM_JOINTS.map(() => 0);

export const shownPoint = ({ x, y, z }: Point): string => `(${[x, y, z].map(shown).join(', ')})`;

/** The angle, give or take whole turns, that is within the limits and nearest to `near`; NaN if there is none. */
function nearestTurn(angle: number, near: number, [least, most]: readonly number[]): number {
  const fewest = Math.ceil((least - SLACK - angle) / 360);
  const mostTurns = Math.floor((most + SLACK - angle) / 360);
  if (fewest > mostTurns) return NaN;
  return clamp(angle + 360 * clamp(Math.round((near - angle) / 360), fewest, mostTurns), least, most);
}

/** Nearest by the sum of the squared differences of the angles. */
export function nearestSolution(
  links: Links,
  grip: Point,
  hand: Rotation,
  near: readonly number[],
  limits: Limits,
): number[] | undefined {
  let best: number[] | undefined;
  let leastCost = Infinity;
  for (const solution of solutions(links, grip, hand, near, limits)) {
    const joints = solution.map((angle, i) => nearestTurn(angle, near[i], limits[i]));
    const cost = joints.reduce((sum, angle, i) => sum + (angle - near[i]) * (angle - near[i]), 0);
    if (cost < leastCost) [best, leastCost] = [joints, cost];
  }
  return best;
}

function solve(physics: Physics, pose: Pose, near: readonly number[], limits: Limits): number[] | undefined {
  checkPose('pose', pose);
  return nearestSolution(linksOf(physics), pose, rotationOf(pose), near, limits);
}

/** The joints within the limits, and nearest to `near`, that put the grip at a pose in the arm's own frame. */
export function inverse(physics: Physics, pose: Pose, near: readonly number[]): number[] {
  checkJoints('near', near, ARM_JOINTS);
  const joints = solve(physics, pose, near, limitsOf(physics, ARM_JOINTS));
  if (joints) return joints;
  const cause = solve(physics, pose, near, UNLIMITED)
    ? 'needs a joint past its limits. Turn the grip another way, or widen physics.limits.'
    : "is out of reach. Move it or the arm; poses are in metres, in the arm's own frame.";
  return refuse('motion', 'pose', `The pose at ${shownPoint(pose)} ${cause}`);
}

export function isReachable(physics: Physics, pose: Pose): boolean {
  return solve(physics, pose, ZERO_POSE, limitsOf(physics, ARM_JOINTS)) !== undefined;
}
