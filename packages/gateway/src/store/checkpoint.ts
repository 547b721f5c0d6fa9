/**
 * All that a twin knows, as bytes. A state is not enough to go on from: it lacks the ids that were seen, the jobs that
 * have left, and when each thing was last observed. V8 keeps the data and its cycles; this adds the classes and the
 * links into the model. So the bytes are good only for the build that made them, which `buildOf` names.
 */
import { Twin } from '@shoptwin/core';
import { createHash } from 'node:crypto';
import { deserialize, serialize } from 'node:v8';
import { version } from '../../../../package.json';

type Fields = Record<string, unknown>;

interface Packed {
  fields: Fields;
  instances: [instance: object, kind: number][];
  links: [holder: Fields, key: string, target: number][];
}

const PLAIN = new Set<unknown>([Object.prototype, Map.prototype, Set.prototype]);

function targetsOf(twin: Twin): unknown[] {
  return [twin['reducer']['catalogue'], ...twin.model.machines, ...twin.model.materials];
}

/** A fork's lists hold only plain data, and nearly all of its bulk, so they are not searched. */
function survey(twin: Twin): Omit<Packed, 'instances'> & { instances: object[] } {
  const fields = { reducer: twin.fork()['reducer'], forecasts: twin['forecasts'], faults: twin.faults };
  const targets = new Map(targetsOf(twin).map((target, index) => [target, index]));
  const links: Packed['links'] = [];
  const found = new Set<object>([fields]);
  for (const holder of found) {
    const items: unknown[] = holder instanceof Map || holder instanceof Set ? [...holder.values()] : [];
    for (const [key, value] of Object.entries(holder)) {
      if (targets.has(value)) links.push([holder as Fields, key, targets.get(value)!]);
      else items.push(value);
    }
    for (const item of items) if (typeof item === 'object' && item && !Array.isArray(item)) found.add(item);
  }
  return { fields, links, instances: [...found].filter((one) => !PLAIN.has(Object.getPrototypeOf(one))) };
}

/** The prototypes that a twin of this model can hold, in a fixed order. */
function kindsOf({ model }: Twin): object[] {
  const sample = new Twin(model);
  sample.push({ type: 'signals', at: sample.state.at, machine: model.machines[0].id, values: { x: 0 } });
  return [...new Set(survey(sample).instances.map((one) => Object.getPrototypeOf(one) as object))];
}

export function buildOf(twin: Twin): string {
  const sources = kindsOf(twin).map(({ constructor }) => String(constructor));
  return createHash('sha256')
    .update([version, process.versions.v8.split('.')[0], ...sources].join('\n'))
    .digest('hex');
}

export function pack(twin: Twin): Uint8Array {
  const kinds = kindsOf(twin);
  const { fields, instances, links } = survey(twin);
  for (const [holder, key] of links) holder[key] = undefined;
  const packed: Packed = {
    fields,
    links,
    instances: instances.map((one) => [one, kinds.indexOf(Object.getPrototypeOf(one))]),
  };
  if (packed.instances.some(([, kind]) => kind < 0)) throw new Error('The twin holds an unknown class.');
  return serialize(packed);
}

/** `blank` is a new twin of the same model, which becomes the one that was packed. */
export function unpack(bytes: Uint8Array, blank: Twin): Twin {
  const { fields, instances, links } = deserialize(bytes) as Packed;
  const [kinds, targets] = [kindsOf(blank), targetsOf(blank)];
  for (const [instance, kind] of instances) Object.setPrototypeOf(instance, kinds[kind]);
  for (const [holder, key, target] of links) holder[key] = targets[target];
  return Object.assign(blank, fields);
}
