import { meanOf } from './duration.js';
import { parse } from './fields.js';
import { LIMITS } from './limits.js';
import { Problems } from './problems.js';
import { modelSchema, type Duration, type Model, type ProductSpec } from './schema.js';
import { count } from './wording.js';

/** Models that have been checked. They are frozen, so they need never be checked again. */
const checked = new WeakSet<object>();

/** Checks a model, and returns a plain, frozen copy with its defaults filled in. Throws an `InputError`. */
export function parseModel(input: unknown): Model {
  if (checked.has(input as object)) return input as Model;
  const model = parse('model', modelSchema, input);
  const problems = new Problems('model');
  problems.requireUniqueIds('machines', model.machines);
  problems.requireUniqueIds('products', model.products);
  checkSize(problems, model);
  model.machines.forEach(({ failures }, m) => {
    if (!failures) return;
    checkGap(problems, `machines[${m}].failures.between`, failures.between);
    checkBounds(problems, `machines[${m}].failures.repair`, failures.repair);
  });
  const machineIds = new Set(model.machines.map(({ id }) => id));
  model.products.forEach((product, p) => checkProduct(problems, `products[${p}]`, product, machineIds));
  problems.throwIfAny();
  freeze(model);
  checked.add(model);
  return model;
}

function freeze(value: unknown): void {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(freeze);
}

function checkSize(problems: Problems, { machines, products }: Model): void {
  const servers = machines.reduce((sum, machine) => sum + machine.servers, 0);
  if (servers > LIMITS.servers) {
    problems.add('machines', `${count(servers)} servers are past the limit of ${count(LIMITS.servers)}.`);
  }
  const operations = products
    .flatMap(({ route }) => route)
    .reduce((sum, { on }) => sum + Object.keys(on).length, 0);
  if (operations > LIMITS.operations) {
    const limit = count(LIMITS.operations);
    problems.add(
      'products',
      `${count(operations)} pairs of step and machine are past the limit of ${limit}.`,
    );
  }
}

function checkProduct(
  problems: Problems,
  place: string,
  product: ProductSpec,
  machineIds: Set<string>,
): void {
  const { arrivals, route } = product;
  if (arrivals !== undefined && arrivals !== 'saturated') checkGap(problems, `${place}.arrivals`, arrivals);
  problems.requireUniqueIds(`${place}.route`, route, 'Give each visit to a machine its own step id.');
  route.forEach(({ on }, s) => {
    const onPlace = `${place}.route[${s}].on`;
    const entries = Object.entries(on);
    if (entries.length === 0)
      problems.add(onPlace, 'no machine does this step. Add one, as in { "M1": 1.5 }.');
    // A saturated product starts a job whenever one leaves its first step, so that step sets the gap.
    const check = s === 0 && arrivals === 'saturated' ? checkGap : checkBounds;
    for (const [machine, duration] of entries) {
      if (!machineIds.has(machine))
        problems.unknown(`${onPlace}.${machine}`, machine, 'a machine', machineIds);
      check(problems, `${onPlace}.${machine}`, duration);
    }
  });
}

/** A duration after which something recurs. */
function checkGap(problems: Problems, place: string, duration: Duration): void {
  checkBounds(problems, place, duration);
  if (meanOf(duration) === 0)
    problems.add(place, 'at 0 this would recur endlessly at one instant. Make it longer.');
}

function checkBounds(problems: Problems, place: string, duration: Duration): void {
  if (typeof duration === 'number' || !('min' in duration)) return;
  const { min, max } = duration;
  if (min > max) {
    problems.add(place, `min (${min}) is above max (${max}). Swap them.`);
  } else if ('mode' in duration && (duration.mode < min || duration.mode > max)) {
    problems.add(
      `${place}.mode`,
      `expected a value from min (${min}) to max (${max}), but found ${duration.mode}.`,
    );
  }
}
