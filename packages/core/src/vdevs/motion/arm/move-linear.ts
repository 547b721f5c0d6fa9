/** A straight move of the grip. It is solved at close knots, and the joints move evenly between those. */
import { refuse } from '../../../model/input-error.js';
import { optionalRate, travelPace } from '../checks.js';
import { checkWithin, limitsOf, startingJoints } from '../joints.js';
import { allBetween, locate } from '../maths.js';
import type { Geometry, JointMotion, Physics, Point, Pose } from '../motion.js';
import { distance, pointBetween } from '../pose.js';
import { profileOf } from '../profile.js';
import { rotationOf, turnBetween, type Rotation } from '../rotation.js';
import { ARM_JOINTS, forward, jointPaces, linksOf } from './arm.js';
import { inverse, nearestSolution, shownPoint, UNLIMITED } from './inverse.js';

/** The most degrees between knots, which keeps the default arm's grip within 0.1 mm of the line. */
const MOST_TURN = 0.5;
/** Shares of the line. A joint that still turns too far in the shortest step is jumping. */
const LONGEST_STEP = 1 / 16;
const SHORTEST_STEP = 1e-7;

interface Line {
  grip(share: number): Point;
  hand(share: number): Rotation;
}

interface Knots {
  shares: number[];
  joints: number[][];
  /** Of each joint: how far it would turn over the whole line, at its fastest. */
  peakRates: number[];
}

export function moveLinear(geometry: Geometry, physics: Physics, pose: Pose): JointMotion {
  const start = startingJoints(geometry, ARM_JOINTS);
  // A bad end is the likeliest fault, and is refused as such before the way there.
  inverse(physics, pose, start);
  const from = forward(physics, start);
  const turn = turnBetween(rotationOf(from), rotationOf(pose));
  const line: Line = { grip: (share) => pointBetween(from, pose, share), hand: turn.at };
  const { shares, joints, peakRates } = knotsAlong(line, physics, start);
  const { duration, shareAt } = profileOf(
    { distance: distance(from, pose), ...travelPace(physics) },
    {
      distance: turn.degrees,
      speed: optionalRate(physics, 'turnSpeed'),
      acceleration: optionalRate(physics, 'turnAcceleration'),
    },
    ...jointPaces(physics).map((pace, i) => ({ ...pace, distance: peakRates[i] })),
  );
  return {
    duration,
    at(time) {
      const { span, share } = locate(shares, shareAt(time));
      return { joints: allBetween(joints[span], joints[span + 1], share) };
    },
  };
}

function knotsAlong(line: Line, physics: Physics, start: number[]): Knots {
  const [links, limits] = [linksOf(physics), limitsOf(physics, ARM_JOINTS)];
  const knots: Knots = { shares: [0], joints: [start], peakRates: start.map(() => 0) };
  for (let done = 0, step = LONGEST_STEP, last = start; done < 1;) {
    const share = Math.min(1, done + step);
    const grip = line.grip(share);
    const next = nearestSolution(links, grip, line.hand(share), last, UNLIMITED);
    if (!next) refuseLineAt(grip, "leaves the arm's reach", 'Go round by another pose');
    const turns = next.map((angle, i) => Math.abs(angle - last[i]));
    const widest = Math.max(...turns);
    if (widest > MOST_TURN) {
      if (step < SHORTEST_STEP)
        refuseLineAt(
          grip,
          `makes ${ARM_JOINTS[turns.indexOf(widest)]} jump`,
          'Keep A5 away from 0 and the elbow bent',
        );
      step /= 2;
      continue;
    }
    checkWithin('pose', next, limits, ARM_JOINTS);
    knots.shares.push(share);
    knots.joints.push(next);
    knots.peakRates = turns.map((turn, i) => Math.max(knots.peakRates[i], turn / (share - done)));
    [done, last] = [share, next];
    if (widest < MOST_TURN / 2) step = Math.min(2 * step, LONGEST_STEP);
  }
  return knots;
}

function refuseLineAt(point: Point, fault: string, mend: string): never {
  return refuse(
    'motion',
    'pose',
    `The straight line ${fault} near ${shownPoint(point)}. ${mend}, or move by joints.`,
  );
}
