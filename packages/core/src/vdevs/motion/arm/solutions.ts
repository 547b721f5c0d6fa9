/** Closed-form inverse kinematics. The wrist's place fixes A1 to A3, and the turn that is left fixes A4 to A6. */
import { SLACK, type Limits } from '../joints.js';
import { clamp } from '../../../stats/clamp.js';
import { atan2, cos, norm, sin } from '../maths.js';
import type { Point } from '../motion.js';
import { plus } from '../pose.js';
import { about, chain, turned, type Rotation } from '../rotation.js';
import type { Links } from './arm.js';

/** Lengths and cosines that differ by less than this differ only by rounding. */
const NOISE = 1e-9;

/** Where any A1 will do, these turns from the present one are tried. */
const FREE_TURNS = Array.from({ length: 72 }, (_, i) => 5 * i);

/**
 * The joints that put the grip there, give or take whole turns; none if it is out of reach.
 * `near` and `limits` only choose among the endless solutions of a singular pose.
 */
export function solutions(
  links: Links,
  grip: Point,
  hand: Rotation,
  near: readonly number[],
  limits: Limits,
): number[][] {
  const wrist = plus(grip, turned(hand, { x: 0, y: links.hand, z: 0 }));
  const isOverBase = norm(wrist.x, wrist.y) < NOISE;
  const facing = isOverBase ? clamp(near[0], limits[0][0], limits[0][1]) : atan2(wrist.x, -wrist.y);
  return (isOverBase ? FREE_TURNS : [0, 180]).flatMap((turn) => {
    const a1 = facing + turn;
    const ahead = wrist.x * sin(a1) - wrist.y * cos(a1) - links.shoulderOffset;
    return elbows(links, ahead, wrist.z - links.shoulderHeight).flatMap(([a2, a3]) => {
      const turnLeft = chain(about('x', -a2 - a3), about('z', -a1), hand);
      return wrists(turnLeft, near, limits).map((angles) => [a1, a2, a3, ...angles]);
    });
  });
}

/** A2 and A3, elbow up and elbow down, for a wrist this far from the shoulder. */
function elbows({ upperArm, elbowOffset, forearm }: Links, ahead: number, up: number): number[][] {
  const lowerArm = norm(forearm, elbowOffset);
  const cosine =
    (ahead * ahead + up * up - upperArm * upperArm - lowerArm * lowerArm) / (2 * upperArm * lowerArm);
  if (Math.abs(cosine) > 1 + NOISE) return [];
  const size = Math.sqrt(Math.max(0, 1 - cosine * cosine));
  return [size, -size].map((sine) => [
    atan2(ahead, up) - atan2(lowerArm * sine, upperArm + lowerArm * cosine),
    atan2(sine, cosine) - atan2(forearm, elbowOffset),
  ]);
}

/** A4 to A6, plain and flipped. */
function wrists({ w, x, y, z }: Rotation, near: readonly number[], limits: Limits): number[][] {
  const a5 = 2 * atan2(norm(x, z), norm(w, y));
  const halfSum = -atan2(y, w);
  const halfDifference = atan2(z, x);
  if (a5 < SLACK) return alignedWrists(0, 2 * halfSum, near, limits);
  if (a5 > 180 - SLACK) return alignedWrists(180, 2 * halfDifference, near, limits);
  const [a4, a6] = [halfSum + halfDifference, halfSum - halfDifference];
  return [
    [a4, a5, a6],
    [a4 + 180, -a5, a6 + 180],
  ];
}

/** A4 and A6 are in line, so only their sum is fixed (at an A5 of 180, their difference). They share the change. */
function alignedWrists(a5: number, total: number, near: readonly number[], limits: Limits): number[][] {
  const sense = a5 === 0 ? 1 : -1;
  const [least4, most4] = limits[3];
  const [least6, most6] = sense > 0 ? limits[5] : [-limits[5][1], -limits[5][0]];
  const [near4, near6] = [near[3], sense * near[5]];
  const turns = (clamp(near4, least4, most4) + clamp(near6, least6, most6) - total) / 360;
  return [Math.floor(turns), Math.ceil(turns)].map((whole) => {
    const sum = total + 360 * whole;
    const a4 = clamp((sum + near4 - near6) / 2, Math.max(least4, sum - most6), Math.min(most4, sum - least6));
    return [a4, a5, sense * (sum - a4)];
  });
}
