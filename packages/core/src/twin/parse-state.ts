import { catalogueOf, placesOn, type Catalogue } from '../model/catalogue.js';
import { parse } from '../model/fields.js';
import { Problems } from '../model/problems.js';
import type { Model } from '../model/schema.js';
import { shown } from '../model/wording.js';
import { checkAgv } from './check-agv.js';
import { locate } from './locate.js';
import { familiesOn, isOnServer, stateSchema, type JobInput, type JobState, type State } from './state.js';

type RequirePast = (place: string, instant: string | undefined, mend?: string) => void;

/** Checks a state against its model, and returns a plain copy with what it implies filled in. */
export function parseState(input: unknown, model: Model): State {
  const state = parse('state', stateSchema, input);
  const catalogue = catalogueOf(model);
  const { machines, products, operators, families } = catalogue;
  const problems = new Problems('state');
  const now = Date.parse(state.at);
  const requirePast: RequirePast = (place, instant, mend = '') => {
    if (instant === undefined || Date.parse(instant) <= now) return;
    problems.add(
      place,
      `${instant} is after the state's own instant, ${state.at}. Check the offsets${mend}.`,
    );
  };
  checkEntries(problems, state, catalogue, requirePast);
  problems.requireUniqueIds('jobs', state.jobs, 'List each job once, where it is now.');

  const occupied = new Map<string, number>();
  const jobs = state.jobs.map((input, j) => {
    const place = `jobs[${j}]`;
    const job: JobState = { ...input, status: impliedStatus(input) };
    const product = products.get(job.product);
    if (product) locate(problems, place, job, product);
    else problems.unknown(`${place}.product`, job.product, 'a product', products.keys());
    problems.requireKnown(`${place}.operator`, job.operator, 'an operator', operators);
    problems.requireKnown(`${place}.order`, job.order, 'an order', catalogue.orders);
    problems.requireKnown(`${place}.agv`, job.agv, 'an AGV', catalogue.agvs);
    problems.requireKnown(`${place}.setupFrom`, job.setupFrom, 'a family of products', families);

    if (job.status === 'planned') return job;
    requirePast(`${place}.since`, job.since);
    requirePast(`${place}.released`, job.released, ', or make the job "planned"');
    const machine = isOnServer(job) ? machines.get(job.machine ?? '') : undefined;
    if (!machine) return job;
    const taken = occupied.get(machine.id) ?? 0;
    occupied.set(machine.id, taken + 1);
    if (taken === placesOn(machine)) {
      const places = machine.batch ? 'places in batches' : 'servers';
      const full = `${shown(machine.id)} already holds as many jobs as it has ${places} (${taken}).`;
      problems.add(
        `${place}.machine`,
        `${full} Make ${shown(job.id)} "queued", or add servers to the model.`,
      );
    }
    return job;
  });
  problems.throwIfAny();
  return { ...state, ...begunOrders(state.orders, jobs), jobs };
}

/** An order has begun at least the jobs that are listed for it. */
function begunOrders(given: State['orders'], jobs: JobState[]): Pick<State, 'orders'> {
  const begun = new Map<string, { begun: number }>();
  for (const { order } of jobs) if (order) begun.set(order, { begun: (begun.get(order)?.begun ?? 0) + 1 });
  for (const [id, entry] of Object.entries(given ?? {}))
    if (entry.begun >= (begun.get(id)?.begun ?? 0)) begun.set(id, entry);
  return begun.size > 0 ? { orders: Object.fromEntries(begun) } : {};
}

function impliedStatus({ status, step, machine }: JobInput): JobState['status'] {
  return status ?? (step === undefined && machine === undefined ? 'planned' : 'queued');
}

function checkEntries(
  problems: Problems,
  state: Omit<State, 'jobs'>,
  catalogue: Catalogue,
  requirePast: RequirePast,
): void {
  for (const [id, machine] of Object.entries(state.machines)) {
    problems.requireKnown(`machines.${id}`, id, 'a machine', catalogue.machines);
    requirePast(`machines.${id}.since`, machine.since);
    const families = familiesOn(machine);
    for (const family of families)
      problems.requireKnown(`machines.${id}.setUpFor`, family, 'a family of products', catalogue.families);
    if (families.length > (catalogue.machines.get(id)?.servers ?? Infinity))
      problems.add(`machines.${id}.setUpFor`, 'this lists more families than the machine has servers.');
  }
  for (const [id, { lastReleased }] of Object.entries(state.products)) {
    problems.requireKnown(`products.${id}`, id, 'a product', catalogue.products);
    requirePast(`products.${id}.lastReleased`, lastReleased);
  }
  for (const [id, { lastResupplied }] of Object.entries(state.materials ?? {})) {
    problems.requireKnown(`materials.${id}`, id, 'a material', catalogue.materials);
    requirePast(`materials.${id}.lastResupplied`, lastResupplied);
  }
  for (const [id, agv] of Object.entries(state.agvs ?? {})) {
    checkAgv(problems, `agvs.${id}.`, agv, catalogue);
    requirePast(`agvs.${id}.since`, agv.since);
  }
  for (const [key, list, kind] of KEYED)
    for (const id of Object.keys(state[key] ?? {}))
      problems.requireKnown(`${key}.${id}`, id, kind, catalogue[list]);
}

const KEYED = [
  ['operators', 'operators', 'an operator'],
  ['robots', 'operators', 'an operator'],
  ['trays', 'products', 'a product'],
  ['readings', 'sensors', 'a sensor'],
  ['agvs', 'agvs', 'an AGV'],
  ['orders', 'orders', 'an order'],
] as const;
