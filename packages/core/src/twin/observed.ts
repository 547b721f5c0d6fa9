import { greatest, group } from 'd3-array';
import { catalogueOf } from '../model/catalogue.js';
import { stepTime } from '../model/route.js';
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

/** Sets a machine's past work beside the model. Work that the model no longer has is left out. */
export function observe(model: Model, machine: MachineSpec, past: readonly PastOperation[]): Observed[] {
  const { products } = catalogueOf(model);
  const unit = MILLISECONDS[model.timeUnit];
  const all = past.flatMap((operation): Observed[] => {
    const step = products.get(operation.product)?.route.find(({ id }) => id === operation.step);
    if (!step || !Object.hasOwn(step.on, machine.id)) return [];
    const { mean, variance } = stepTime(step, machine.id, operation.quantity);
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
  const batches = group(all, ({ operations: [{ from, to }] }) => `${from} ${to}`);
  return [...batches.values()].map((batch) => ({
    ...greatest(batch, ({ mean }) => mean)!,
    operations: batch.flatMap(({ operations }) => operations),
  }));
}
