import { ln } from '../../random/maths.js';
import type { Family, Member } from '../family.js';
import { largest } from '../points.js';

/** Moves each bound, and keeps them in order and not negative. */
export function movedBounds(
  { min, max }: { min: number; max: number },
  moves: number[],
): { min: number; max: number } {
  const unit = (max - min) / 4;
  const low = Math.max(0, min - moves[0] * unit);
  return { min: low, max: Math.max(low + unit / 100, max + moves[1] * unit) };
}

export const uniform: Family<Member<'uniform'>> = {
  parameters: 2,
  jumps: 2,
  bounded: true,
  estimate: (points) => ({ type: 'uniform', min: points.values[0], max: largest(points) }),
  logDensity({ min, max }) {
    const level = -ln(max - min);
    return (x) => (x >= min && x <= max ? level : -Infinity);
  },
  moved: (fitted, moves) => ({ type: 'uniform', ...movedBounds(fitted, moves) }),
};
