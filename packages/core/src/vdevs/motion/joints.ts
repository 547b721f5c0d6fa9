/** The joints of an arm or of a machine tool, and their limits. */
import { refuse } from '../../model/input-error.js';
import { checkNumber, shown } from './checks.js';
import type { Geometry, Physics } from './motion.js';

/** How far rounding may carry a joint past its limit, in degrees or millimetres. */
export const SLACK = 1e-6;

export type Limits = readonly (readonly number[])[];

export const noLimits = (names: readonly string[]): Limits => names.map(() => [-Infinity, Infinity]);

export function limitsOf({ limits }: Physics, names: readonly string[]): Limits {
  if (!limits) return noLimits(names);
  if (limits.length === names.length && limits.every((pair) => pair.length === 2 && pair[0] <= pair[1]))
    return limits;
  return refuse('motion', 'physics.limits', `Give limits of [least, most] for each of ${names.join(', ')}.`);
}

export function checkJoints(place: string, joints: readonly number[], names: readonly string[]): void {
  if (joints.length !== names.length)
    refuse('motion', place, `Found ${joints.length} joints. Give one for each of ${names.join(', ')}.`);
  joints.forEach((value, i) => checkNumber(`${place}[${i}]`, value));
}

/** A unit that gives no joints starts with all at zero. */
export function startingJoints({ joints }: Geometry, names: readonly string[]): number[] {
  if (joints.length === 0) return names.map(() => 0);
  checkJoints('geometry.joints', joints, names);
  return [...joints];
}

export function checkWithin(
  place: string,
  joints: readonly number[],
  limits: Limits,
  names: readonly string[],
): void {
  limits.forEach(([least, most], i) => {
    if (joints[i] >= least - SLACK && joints[i] <= most + SLACK) return;
    const cause = `${names[i]} would be at ${shown(joints[i])}, outside its limits of ${least} to ${most}.`;
    refuse('motion', place, `${cause} Keep the move within them, or widen physics.limits.`);
  });
}
