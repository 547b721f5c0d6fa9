import { greatest, group, range } from 'd3-array';
import { catalogueOf } from '../model/catalogue.js';
import { familyOf, stepTime } from '../model/route.js';
import type { MachineSpec, Model, StepSpec } from '../model/schema.js';
import { MILLISECONDS } from '../model/time.js';
import type { PastOperation } from './history.js';

/** Work that a server did, beside what the model expects of it. Times are in milliseconds. */
export interface Observed {
  /** The jobs that it was done on: one, or a batch. */
  operations: PastOperation[];
  /** Of the job that sets its time, which in a batch is the longest. */
  step: StepSpec;
  worked: number;
  mean: number;
  variance: number;
}

const known = new WeakMap<StepSpec, Map<string, { mean: number; variance: number }>>();

/** Remembered, as the same few are asked for thousands of times. */
export function momentsOf(
  step: StepSpec,
  machine: string,
  quantity: number,
): { mean: number; variance: number } {
  const key = `${step.perPiece ? quantity : 1} ${machine}`;
  if (!known.has(step)) known.set(step, new Map());
  const moments = known.get(step)!;
  if (!moments.has(key)) {
    const { mean, variance } = stepTime(step, machine, quantity);
    moments.set(key, { mean, variance });
  }
  return moments.get(key)!;
}

/** Sets a machine's past work beside the model. Work that the model no longer has is left out. */
export function observe(model: Model, machine: MachineSpec, past: readonly PastOperation[]): Observed[] {
  const { products } = catalogueOf(model);
  const unit = MILLISECONDS[model.timeUnit];
  const all = past.flatMap((operation): Observed[] => {
    const step = products.get(operation.product)?.route.find(({ id }) => id === operation.step);
    if (!step || !Object.hasOwn(step.on, machine.id)) return [];
    const { mean, variance } = momentsOf(step, machine.id, operation.quantity);
    return [
      {
        operations: [operation],
        step,
        worked: operation.worked,
        mean: mean * unit,
        variance: variance * unit * unit,
      },
    ];
  });
  if (!machine.batch) return all;
  const batches = group(all, ({ operations: [{ loaded, product, step }] }) =>
    JSON.stringify([loaded, familyOf(products.get(product)!), step]),
  );
  const { size } = machine.batch;
  return [...batches.values()]
    .flatMap((alike) => range(0, alike.length, size).map((first) => alike.slice(first, first + size)))
    .map((batch) => ({
      ...greatest(batch, ({ mean }) => mean)!,
      operations: batch.flatMap(({ operations }) => operations),
    }));
}
