/** What a product's route implies. */
import type { Distribution } from '../random/distribution.js';
import { lotTime } from '../random/lot.js';
import { distributionOf, scaled } from './duration.js';
import type { ProductSpec, StepSpec } from './schema.js';

export function familyOf({ family, id }: ProductSpec): string {
  return family ?? id;
}

/** The step's position in the product's route, or -1. */
export function stepIndex(product: ProductSpec, step: string | undefined): number {
  return product.route.findIndex(({ id }) => id === step);
}

/** The position that rework sends a job back to from this one, or -1. */
export function reworkIndex(product: ProductSpec, position: number): number {
  const { rework } = product.route[position];
  if (!rework) return -1;
  return rework.to === undefined ? position : stepIndex(product, rework.to);
}

/** The first position from this one on that every job must pass; the route's length if there is none. */
export function firstCertain({ route }: ProductSpec, position: number): number {
  while (position < route.length && route[position].chance < 1) position++;
  return position;
}

/** The time that a step takes for a job of `quantity` pieces. A wait has no machine. */
export function stepTime(
  { on, perPiece, wait }: StepSpec,
  machine: string | undefined,
  quantity: number,
): Distribution {
  const perLot = distributionOf(wait ?? on[machine!]);
  if (!perPiece || !Object.hasOwn(perPiece, machine!)) return perLot;
  return lotTime(perLot, distributionOf(perPiece[machine!]), quantity);
}

/** How often a job passes each step on average. Scrap counts only in that it is not sent back. */
export function expectedVisits(product: ProductSpec): number[] {
  const { route } = product;
  const visits = route.map(() => 0);
  const returning = route.map(() => 0);
  // Each job goes on from a position once more than it is sent back over it.
  for (let position = route.length - 1, onward = 1; position >= 0; position--) {
    const { chance, rework } = route[position];
    const loop = rework ? route.slice(reworkIndex(product, position), position + 1) : [];
    const back = loop.reduce((share, { scrap }) => share * (1 - scrap), rework?.chance ?? 0);
    // Those that are sent back to an optional step do not skip it.
    const forced = returning[position] * (1 - chance);
    visits[position] =
      rework && reworkIndex(product, position) === position
        ? (chance * onward + forced) / (1 - back)
        : (chance * onward + forced) / (1 - chance * back);
    if (rework) returning[reworkIndex(product, position)] += visits[position] * back;
    onward += visits[position] * back - returning[position];
  }
  return visits;
}

/** The step with its times on one machine multiplied by a factor. */
export function scaleStep(step: StepSpec, machine: string, factor: number): StepSpec {
  const scale = (times: StepSpec['on']): StepSpec['on'] =>
    Object.hasOwn(times, machine) ? { ...times, [machine]: scaled(times[machine], factor) } : times;
  return { ...step, on: scale(step.on), ...(step.perPiece && { perPiece: scale(step.perPiece) }) };
}
