/** What a product's route implies. */
import type { Distribution } from '../random/distribution.js';
import { lotTime } from '../random/lot.js';
import { distributionOf, scaled } from './duration.js';
import type { ProductSpec, StepSpec } from './schema.js';

export function familyOf({ family, id }: ProductSpec): string {
  return family ?? id;
}

/** A tray or a changeover: its jobs take a machine's time, and are no output. */
export function isChore({ holds, prepares }: ProductSpec): boolean {
  return (holds ?? prepares) !== undefined;
}

/** The step's position in the product's route, or -1. */
export function stepIndex(product: ProductSpec, step: string | undefined): number {
  return product.route.findIndex(({ id }) => id === step);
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

/** The step with its times on one machine multiplied by a factor. */
export function scaleStep(step: StepSpec, machine: string, factor: number): StepSpec {
  const scale = (times: StepSpec['on']): StepSpec['on'] =>
    Object.hasOwn(times, machine) ? { ...times, [machine]: scaled(times[machine], factor) } : times;
  return { ...step, on: scale(step.on), ...(step.perPiece && { perPiece: scale(step.perPiece) }) };
}
