import { Catalogue, stepIndex } from '../model/catalogue.js';
import { parse } from '../model/fields.js';
import { Problems } from '../model/problems.js';
import type { Model, ProductSpec, StepSpec } from '../model/schema.js';
import { listed, shown } from '../model/wording.js';
import { stateSchema, type JobInput, type JobState, type State } from './state.js';

/** Checks a state against its model, and returns a plain copy with what it implies filled in. */
export function parseState(input: unknown, model: Model): State {
  const state = parse('state', stateSchema, input);
  const { machines, products } = new Catalogue(model);
  const problems = new Problems('state');
  const now = Date.parse(state.at);
  const requirePast = (place: string, instant: string | undefined, mend = ''): void => {
    if (instant === undefined || Date.parse(instant) <= now) return;
    problems.add(
      place,
      `${instant} is after the state's own instant, ${state.at}. Check the offsets${mend}.`,
    );
  };

  for (const [id, { since }] of Object.entries(state.machines)) {
    if (!machines.has(id)) problems.unknown(`machines.${id}`, id, 'a machine', machines.keys());
    requirePast(`machines.${id}.since`, since);
  }
  for (const [id, { lastReleased }] of Object.entries(state.products)) {
    if (!products.has(id)) problems.unknown(`products.${id}`, id, 'a product', products.keys());
    requirePast(`products.${id}.lastReleased`, lastReleased);
  }
  problems.requireUniqueIds('jobs', state.jobs, 'List each job once, where it is now.');

  const occupied = new Map<string, number>();
  const jobs = state.jobs.map((input, j) => {
    const place = `jobs[${j}]`;
    const job: JobState = { ...input, status: impliedStatus(input) };
    const product = products.get(job.product);
    if (product) locate(problems, place, job, product);
    else problems.unknown(`${place}.product`, job.product, 'a product', products.keys());

    if (job.status === 'planned') return job;
    requirePast(`${place}.since`, job.since);
    requirePast(`${place}.released`, job.released, ', or make the job "planned"');
    const machine = job.status === 'queued' ? undefined : machines.get(job.machine ?? '');
    if (!machine) return job;
    const taken = occupied.get(machine.id) ?? 0;
    occupied.set(machine.id, taken + 1);
    if (taken === machine.servers) {
      const full = `${shown(machine.id)} already holds as many jobs as it has servers (${machine.servers}).`;
      problems.add(
        `${place}.machine`,
        `${full} Make ${shown(job.id)} "queued", or add servers to the model.`,
      );
    }
    return job;
  });
  problems.throwIfAny();
  return { ...state, jobs };
}

function impliedStatus({ status, step, machine }: JobInput): JobState['status'] {
  return status ?? (step === undefined && machine === undefined ? 'planned' : 'queued');
}

/** Checks the job's step and machine, and fills in either where the route leaves no choice. */
function locate(problems: Problems, place: string, job: JobState, product: ProductSpec): void {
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
  if (job.machine === undefined && (job.status !== 'queued' || job.worked)) {
    if (machines.length === 1) job.machine = machines[0];
    else
      problems.add(
        `${place}.machine`,
        `a job that has started needs a machine. Use one of ${listed(machines)}.`,
      );
  }
  if (job.status === 'blocked' && step === product.route.at(-1)) {
    problems.add(
      `${place}.status`,
      'nothing follows the last step, so nothing can block it. Remove the finished job.',
    );
  }
}

function stepOf(
  problems: Problems,
  place: string,
  job: JobState,
  product: ProductSpec,
): StepSpec | undefined {
  const { route } = product;
  const { step, machine } = job;
  const stepIds = (): string[] => route.map(({ id }) => id);
  if (step !== undefined) {
    const index = stepIndex(product, step);
    if (index < 0)
      problems.unknown(`${place}.step`, step, `a step of product ${shown(product.id)}`, stepIds());
    return route[index];
  }
  if (job.status === 'planned' || (job.status === 'queued' && machine === undefined)) return route[0];
  const possible =
    route.length === 1 ? route : route.filter(({ on }) => !machine || Object.hasOwn(on, machine));
  if (possible.length === 1) return possible[0];
  problems.add(`${place}.step`, `a job that is ${job.status} needs a step. Use one of ${listed(stepIds())}.`);
  return undefined;
}
