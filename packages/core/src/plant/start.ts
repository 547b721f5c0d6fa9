/** A state in the plant's terms: positions for ids, and time units from `at` for instants. */
import { stepIndex } from '../model/catalogue.js';
import type { Model } from '../model/schema.js';
import { MILLISECONDS } from '../model/time.js';
import type { JobStatus, State } from '../twin/state.js';
import { machineState, workedOn } from '../twin/worked.js';

export interface StartJob {
  id: string;
  product: number;
  step: number;
  machine: string | undefined;
  status: JobStatus;
  since: number;
  worked: number;
  released: number;
  /** Infinity for a job with no due date. */
  due: number;
  priority: number;
  quantity: number;
}

export interface Start {
  jobs: StartJob[];
  /** For each machine. `downFor` is absent while it is up. */
  machines: { downFor?: number; workedSinceRepair: number }[];
  /** For each product, the time since its last release; 0 when that is not known. */
  sinceRelease: number[];
}

export function startOf(model: Model, state: State | undefined): Start {
  const at = state ? Date.parse(state.at) : 0;
  const timeOf = (instant: string | undefined, otherwise: number): number =>
    instant === undefined ? otherwise : (Date.parse(instant) - at) / MILLISECONDS[model.timeUnit];
  const productIndex = new Map(model.products.map(({ id }, p) => [id, p]));

  const jobs = state?.jobs.map((job): StartJob => {
    const product = productIndex.get(job.product)!;
    const worked = workedOn(job, state, model.timeUnit);
    const since = timeOf(
      job.status === 'planned' ? job.released : job.since,
      job.status === 'processing' ? -worked : 0,
    );
    return {
      id: job.id,
      product,
      step: Math.max(0, stepIndex(model.products[product], job.step)),
      machine: job.machine,
      status: job.status,
      since,
      worked,
      released: timeOf(job.released, since),
      due: timeOf(job.due, Infinity),
      priority: job.priority ?? model.products[product].priority,
      quantity: job.quantity ?? 1,
    };
  });
  return {
    jobs: jobs ?? [],
    machines: model.machines.map(({ id }) => {
      const { status, since, workedSinceRepair = 0 } = (state && machineState(state, id)) ?? {};
      return status === 'down' ? { downFor: -timeOf(since, 0), workedSinceRepair } : { workedSinceRepair };
    }),
    sinceRelease: model.products.map(({ id }) => -timeOf(state?.products[id]?.lastReleased, 0)),
  };
}
