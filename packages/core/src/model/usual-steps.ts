import { greatest } from 'd3-array';
import { flowOf } from './flow.js';
import type { ProductSpec, StepSpec } from './schema.js';

/** The steps on machines that a job is likeliest to take. At a fork it takes the likeliest way that is new to it. */
export function usualSteps(product: ProductSpec): StepSpec[] {
  const { route } = product;
  const { turns, straight } = flowOf(product);
  const path = new Set([0]);
  for (const position of path) {
    const ways = [{ to: position + 1, chance: straight[position] }, ...turns[position]];
    const next = greatest(
      ways.filter(({ to, chance }) => chance > 0 && !path.has(to)),
      ({ chance }) => chance,
    );
    if (next && next.to < route.length) path.add(next.to);
  }
  return [...path]
    .map((position) => route[position])
    .filter(({ wait, chance }) => wait === undefined && chance >= 0.5);
}
