import { catalogueOf } from './catalogue.js';
import { checkCalendars } from './checks/calendars.js';
import { checkGap } from './checks/durations.js';
import { checkMachines } from './checks/machines.js';
import { checkProduct } from './checks/products.js';
import { parse } from './fields.js';
import { LIMITS } from './limits.js';
import { Problems } from './problems.js';
import { modelSchema, type Model } from './schema.js';
import { count } from './wording.js';

/** Models that have been checked. They are frozen, so they need never be checked again. */
const checked = new WeakSet<object>();

/** Checks a model, and returns a plain, frozen copy with its defaults filled in. Throws an `InputError`. */
export function parseModel(input: unknown): Model {
  if (checked.has(input as object)) return input as Model;
  const model = parse('model', modelSchema, input);
  const problems = new Problems('model');
  const catalogue = catalogueOf(model);
  for (const key of ['calendars', 'machines', 'products', 'operators', 'materials', 'sensors'] as const)
    problems.requireUniqueIds(key, model[key]);
  checkSize(problems, model);
  checkCalendars(problems, model);
  checkMachines(problems, catalogue);
  model.products.forEach((product, p) => checkProduct(problems, `products[${p}]`, product, catalogue));
  model.materials.forEach(({ resupply }, m) => {
    if (resupply) checkGap(problems, `materials[${m}].resupply.every`, resupply.every);
  });
  model.sensors.forEach(({ min = -Infinity, max = Infinity }, s) => {
    if (min > max) problems.add(`sensors[${s}]`, `min (${min}) is above max (${max}). Swap them.`);
  });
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
