import type { Catalogue } from '../model/catalogue.js';
import { distributionOf } from '../model/duration.js';
import { familyOf, stepTime } from '../model/route.js';
import type { Distribution } from '../random/distribution.js';
import type { StartJob } from './start.js';

/** The law of the setup, work, wait or journey that a job of the starting state is part way through, if any. */
export function lawUnderWay(catalogue: Catalogue, job: StartJob): Distribution | undefined {
  const { status, machine, setupFrom, worked, quantity } = job;
  const product = catalogue.model.products[job.product];
  const step = product.route[job.step];
  if (status === 'moving') return step.haul === undefined ? distributionOf(step.transport ?? 0) : undefined;
  if (status === 'setup')
    return distributionOf(
      catalogue.setupUnderWay(catalogue.machines.get(machine!)!, setupFrom, familyOf(product)),
    );
  const started =
    status === 'away' || (machine !== undefined && status !== 'blocked' && status !== 'planned');
  return started && worked > 0 ? stepTime(step, machine, quantity) : undefined;
}
