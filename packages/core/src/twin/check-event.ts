import { stepIndex, type Catalogue } from '../model/catalogue.js';
import { parse } from '../model/fields.js';
import { refuse } from '../model/input-error.js';
import type { ProductSpec } from '../model/schema.js';
import { shown, suggestion } from '../model/wording.js';
import { eventSchema, type StepEvent, type TwinEvent } from './events.js';

function unknown(key: string, id: string, kind: string, known: Iterable<string>): never {
  refuse('event', key, `${shown(id)} is not ${kind}. ${suggestion(id, [...known])}`);
}

/** Checks an event's form, and that its machine and product are in the model. Throws an `InputError`. */
export function parseEvent(input: unknown, { machines, products }: Catalogue): TwinEvent {
  const event = parse('event', eventSchema, input);
  const { machine, product } = event as { machine?: string; product?: string };
  if (machine !== undefined && !machines.has(machine))
    unknown('machine', machine, 'a machine', machines.keys());
  if (product !== undefined && !products.has(product))
    unknown('product', product, 'a product', products.keys());
  return event;
}

/** The position of the event's step in the product's route. Throws an `InputError` unless it fits the route. */
export function positionOf({ type, step, machine }: StepEvent, product: ProductSpec): number {
  const { route } = product;
  const position = stepIndex(product, step);
  if (position < 0)
    unknown(
      'step',
      step,
      `a step of product ${shown(product.id)}`,
      route.map(({ id }) => id),
    );
  const { on } = route[position];
  if (machine !== undefined && !Object.hasOwn(on, machine)) {
    unknown(
      'machine',
      machine,
      `a machine for step ${shown(step)} of product ${shown(product.id)}`,
      Object.keys(on),
    );
  }
  if (type === 'blocked' && position === route.length - 1) {
    refuse('event', 'step', 'nothing follows the last step, so nothing can block it.');
  }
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
