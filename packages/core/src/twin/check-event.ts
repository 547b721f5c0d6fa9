import type { Catalogue } from '../model/catalogue.js';
import { parse } from '../model/fields.js';
import { flowOf } from '../model/flow.js';
import { refuse } from '../model/input-error.js';
import { Problems } from '../model/problems.js';
import { stepIndex } from '../model/route.js';
import type { ProductSpec } from '../model/schema.js';
import { shown, suggestion } from '../model/wording.js';
import { checkAgv } from './check-agv.js';
import { eventSchema, type StepEvent, type TwinEvent } from './events.js';
import type { AgvState } from './state.js';

function unknown(key: string, id: string, kind: string, known: Iterable<string>): never {
  refuse('event', key, `${shown(id)} is not ${kind}. ${suggestion(id, [...known])}`);
}

const REFERENCES = [
  ['machine', 'machines', 'a machine'],
  ['product', 'products', 'a product'],
  ['operator', 'operators', 'an operator'],
  ['material', 'materials', 'a material'],
  ['sensor', 'sensors', 'a sensor'],
  ['order', 'orders', 'an order'],
  ['agv', 'agvs', 'an AGV'],
] as const;

/** Checks an event's form, and that what it names is in the model. Throws an `InputError`. */
export function parseEvent(input: unknown, catalogue: Catalogue): TwinEvent {
  const event = parse('event', eventSchema, input);
  for (const [key, list, kind] of REFERENCES) {
    const id = (event as Record<string, unknown>)[key] as string | undefined;
    if (id !== undefined && !catalogue[list].has(id)) unknown(key, id, kind, catalogue[list].keys());
  }
  if (event.type === 'agv') requireSoundAgv(event, catalogue);
  return event;
}

function requireSoundAgv(agv: AgvState, catalogue: Catalogue): void {
  const problems = new Problems('event');
  checkAgv(problems, '', agv, catalogue);
  problems.throwIfAny();
}

/** The position of the event's step in the product's route. Throws an `InputError` unless it fits the route. */
export function positionOf({ type, step, machine, next }: StepEvent, product: ProductSpec): number {
  const { route } = product;
  const position = requireStep('step', step, product);
  if (next !== undefined) requireStep('next', next, product);
  const { on, wait } = route[position];
  if (machine !== undefined && !Object.hasOwn(on, machine)) {
    unknown(
      'machine',
      machine,
      `a machine for step ${shown(step)} of product ${shown(product.id)}`,
      Object.keys(on),
    );
  }
  if (type === 'started' && machine === undefined && wait === undefined)
    refuse('event', 'machine', 'this key is required. Add it.');
  if (type === 'blocked' && next === undefined && flowOf(product).blockedAfter(position) < 0) {
    refuse('event', 'step', 'nothing follows the last step, so nothing can block it.');
  }
  return position;
}

export function requireStep(key: string, step: string, product: ProductSpec): number {
  const position = stepIndex(product, step);
  if (position < 0)
    unknown(
      key,
      step,
      `a step of product ${shown(product.id)}`,
      product.route.map(({ id }) => id),
    );
  return position;
}

/** The only product that the event could be about, if there is just one. */
export function impliedProduct(
  { product, step, machine }: StepEvent,
  catalogue: Catalogue,
): ProductSpec | undefined {
  if (product !== undefined) return catalogue.products.get(product);
  const possible = catalogue.productsWith(step, machine);
  if (possible.length === 0) {
    refuse('event', 'step', `no product has a step ${shown(step)}${machine ? ` on ${shown(machine)}` : ''}.`);
  }
  return possible.length === 1 ? possible[0] : undefined;
}
