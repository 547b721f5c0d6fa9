/** What motions ask of their arguments and of a unit's physics. */
import { refuse } from '../../model/input-error.js';
import type { Physics, Point, Pose } from './motion.js';
import type { Pace } from './profile.js';

/** Far past any real length or angle, and far short of where a square overflows. */
const LARGEST = 1e9;

const RATE_UNITS = {
  speed: 'metres a second',
  acceleration: 'metres a second squared',
  turnSpeed: 'degrees a second',
  turnAcceleration: 'degrees a second squared',
};
type Rate = keyof typeof RATE_UNITS;

/** A number for a message. */
export const shown = (value: number): number => Math.round(value * 1000) / 1000;

export function checkNumber(place: string, value: number): void {
  if (typeof value === 'number' && Math.abs(value) <= LARGEST) return;
  refuse('motion', place, `Expected a number between -${LARGEST} and ${LARGEST}, not ${value}.`);
}

export function checkPoint(place: string, point: Point): void {
  for (const key of ['x', 'y', 'z'] as const) checkNumber(`${place}.${key}`, point[key]);
}

export function checkPose(place: string, pose: Pose): void {
  checkPoint(place, pose);
  for (const key of ['rx', 'ry', 'rz'] as const) checkNumber(`${place}.${key}`, pose[key]);
}

/** Infinite if the unit does not give it. */
export function optionalRate(physics: Physics, key: Rate): number {
  const rate = physics[key] ?? Infinity;
  if (rate > 0) return rate;
  return refuse('motion', `physics.${key}`, `The ${key} is ${rate}. Give more than 0 ${RATE_UNITS[key]}.`);
}

export function neededRate(physics: Physics, key: Rate): number {
  if (physics[key] !== undefined) return optionalRate(physics, key);
  const message = `This motion needs a ${key}. Add it to the unit's physics, in ${RATE_UNITS[key]}.`;
  return refuse('motion', `physics.${key}`, message);
}

export function travelPace(physics: Physics): Pace {
  return { speed: neededRate(physics, 'speed'), acceleration: optionalRate(physics, 'acceleration') };
}
