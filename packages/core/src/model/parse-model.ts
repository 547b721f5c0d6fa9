import { catalogueOf } from './catalogue.js';
import { checkCalendars } from './checks/calendars.js';
import { checkGap } from './checks/durations.js';
import { checkLineParts } from './checks/line-parts.js';
import { checkLines } from './checks/lines.js';
import { checkMachines } from './checks/machines.js';
import { checkNetwork } from './checks/network.js';
import { checkProduct } from './checks/products.js';
import { parse } from './fields.js';
import { LIMITS } from './limits.js';
import { withLinesGenerated } from './lines/generate.js';
import { Problems } from './problems.js';
import { modelSchema, type Design, type Model } from './schema.js';
import { count } from './wording.js';

const LISTS = [
  'calendars',
  'machines',
  'products',
  'operators',
  'materials',
  'sensors',
  'orders',
  'hauls',
] as const;

/** Models that have been checked, each as it was written. They are frozen, so they need never be checked again. */
const designs = new WeakMap<object, Design>();

/** Checks a model, and returns a plain, frozen copy with its defaults filled in and its lines generated. Throws an `InputError`. */
export function parseModel(input: unknown): Model {
  if (designs.has(input as object)) return input as Model;
  const design = parse('model', modelSchema, input);
  const problems = new Problems('model');
  checkLines(problems, design);
  checkNetwork(problems, design);
  problems.throwIfAny();
  const model: Model & Partial<Design> =
    design.lines.length > 0 ? parse('model', modelSchema, withLinesGenerated(design)) : { ...design };
  delete model.lines;
  for (const key of ['machines', 'products'] as const)
    if (model[key].length === 0) problems.add(key, 'there are none. Add at least one, or a line.');
  problems.throwIfAny();
  const catalogue = catalogueOf(model);
  for (const key of LISTS) problems.requireUniqueIds(key, model[key]);
  checkSize(problems, model);
  checkCalendars(problems, model);
  checkMachines(problems, catalogue);
  checkLineParts(problems, catalogue);
  model.products.forEach((product, p) => checkProduct(problems, `products[${p}]`, product, catalogue));
  model.materials.forEach(({ resupply }, m) => {
    if (resupply) checkGap(problems, `materials[${m}].resupply.every`, resupply.every);
  });
  model.sensors.forEach(({ min = -Infinity, max = Infinity }, s) => {
    if (min > max) problems.add(`sensors[${s}]`, `min (${min}) is above max (${max}). Swap them.`);
  });
  problems.throwIfAny();
  freeze(model);
  designs.set(model, design);
  return model;
}

/** A checked model with its lines as they were written. Its caller must not change it. */
export function designOf(input: unknown): Design {
  return designs.get(parseModel(input))!;
}

export function hasLogistics(model: Model): boolean {
  return designOf(model).lines.length + model.orders.length + model.agvs.length > 0;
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
