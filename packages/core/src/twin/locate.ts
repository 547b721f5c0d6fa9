/** Checks where a state says that a job is, and fills in what the route leaves no choice about. */
import { flowOf } from '../model/flow.js';
import type { Problems } from '../model/problems.js';
import { stepIndex } from '../model/route.js';
import type { ProductSpec, StepSpec } from '../model/schema.js';
import { listed, shown } from '../model/wording.js';
import { isOnServer, type JobState } from './state.js';

export function locate(problems: Problems, place: string, job: JobState, product: ProductSpec): void {
  const step = stepOf(problems, place, job, product);
  if (!step) return;
  const machines = Object.keys(step.on);
  if (job.machine !== undefined && !machines.includes(job.machine)) {
    problems.unknown(`${place}.machine`, job.machine, `a machine for step ${shown(step.id)}`, machines);
  }
  if (job.status === 'planned') {
    if (job.worked)
      problems.add(`${place}.worked`, 'a planned job has not been worked on. Change its status.');
    return;
  }
  job.step = step.id;
  if (job.next !== undefined && stepIndex(product, job.next) < 0)
    problems.unknown(`${place}.next`, job.next, `a step of product ${shown(product.id)}`, stepIds(product));
  if (step.wait !== undefined) return locateAway(problems, place, job);

  if (job.status === 'away')
    problems.add(`${place}.status`, `step ${shown(step.id)} is done on a machine. Use "processing".`);
  if (job.machine === undefined && (isOnServer(job) || (job.worked && job.status === 'queued'))) {
    if (machines.length === 1) job.machine = machines[0];
    else
      problems.add(
        `${place}.machine`,
        `a job that has started needs a machine. Use one of ${listed(machines)}.`,
      );
  }
  if (job.status === 'blocked' && step === product.route.at(-1) && job.next === undefined) {
    job.next = product.route[flowOf(product).blockedAfter(product.route.length - 1)]?.id;
    if (job.next === undefined)
      problems.add(
        `${place}.status`,
        'nothing follows the last step, so nothing can block it. Remove the finished job.',
      );
  }
}

function locateAway(problems: Problems, place: string, job: JobState): void {
  if (job.status === 'processing') job.status = 'away';
  if (isOnServer(job))
    problems.add(`${place}.status`, `step ${shown(job.step)} is on no machine. Use "away".`);
}

function stepIds({ route }: ProductSpec): string[] {
  return route.map(({ id }) => id);
}

function stepOf(
  problems: Problems,
  place: string,
  job: JobState,
  product: ProductSpec,
): StepSpec | undefined {
  const { route } = product;
  const { step, machine, status } = job;
  if (step !== undefined) {
    const index = stepIndex(product, step);
    if (index < 0)
      problems.unknown(`${place}.step`, step, `a step of product ${shown(product.id)}`, stepIds(product));
    return route[index];
  }
  if (status === 'planned' || (status === 'queued' && machine === undefined)) return route[0];
  const fits = ({ on, wait }: StepSpec): boolean =>
    status === 'away' ? wait !== undefined : !machine || Object.hasOwn(on, machine);
  const possible = route.length === 1 ? route : route.filter(fits);
  if (possible.length === 1) return possible[0];
  problems.add(
    `${place}.step`,
    `a job that is ${status} needs a step. Use one of ${listed(stepIds(product))}.`,
  );
  return undefined;
}
