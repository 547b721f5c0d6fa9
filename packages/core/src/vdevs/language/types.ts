import { sum } from 'd3-array';

/** Values never change, so blocks can share them. A time is a number of seconds. */
export type Value = number | string | boolean | null | readonly Value[] | { readonly [field: string]: Value };

export type Type =
  | { readonly kind: 'number' | 'time' | 'text' | 'boolean' | 'any' | 'Activity'; readonly name?: string }
  | { readonly kind: 'list'; readonly item: Type; readonly name?: string }
  | { readonly kind: 'record'; readonly fields: ReadonlyMap<string, Type>; readonly name?: string };

export const [NUMBER, TIME, TEXT, BOOLEAN, ANY, ACTIVITY] = (
  ['number', 'time', 'text', 'boolean', 'any', 'Activity'] as const
).map((kind): Type => ({ kind }));

export const listOf = (item: Type): Type => ({ kind: 'list', item });
export const recordOf = (fields: Record<string, Type>, name?: string): Type => ({
  kind: 'record',
  fields: new Map(Object.entries(fields)),
  name,
});

export const POINT = recordOf({ x: NUMBER, y: NUMBER, z: NUMBER }, 'Point');
export const POSE = recordOf({ x: NUMBER, y: NUMBER, z: NUMBER, rx: NUMBER, ry: NUMBER, rz: NUMBER }, 'Pose');
export const NUMBERS = listOf(NUMBER);

export const BUILT_IN_TYPES = new Map<string, Type>([
  ...[NUMBER, TIME, TEXT, BOOLEAN, ANY, ACTIVITY, POINT, POSE].map(
    (type) => [type.name ?? type.kind, type] as const,
  ),
  ['bool', BOOLEAN],
]);

export function nameOf(type: Type, depth = 0): string {
  if (type.name !== undefined) return type.name;
  if (type.kind !== 'list' && type.kind !== 'record') return type.kind;
  if (depth > 2) return '…';
  if (type.kind === 'list') return `[${nameOf(type.item, depth + 1)}]`;
  return `{ ${[...type.fields]
    .slice(0, 8)
    .map(([name, field]) => `${name}: ${nameOf(field, depth + 1)}`)
    .join(', ')} }`;
}

const sizes = new WeakMap<Type, number>();

export function sizeOf(type: Type): number {
  if (type.kind !== 'record') return type.kind === 'list' ? sizeOf(type.item) : 1;
  if (!sizes.has(type)) sizes.set(type, sum(type.fields.values(), sizeOf));
  return sizes.get(type)!;
}

/** `perhaps` is for a value of type `any`, which is checked when it comes. */
export type Fit = 'yes' | 'perhaps' | 'no';

/** Types that are built of each other would otherwise be compared over and over. */
const known = new WeakMap<Type, WeakMap<Type, Fit>>();

/** A record may have more fields than are asked for. */
export function fit(given: Type, wanted: Type): Fit {
  if (given === wanted) return 'yes';
  if (!known.has(given)) known.set(given, new WeakMap());
  const fits = known.get(given)!;
  if (!fits.has(wanted)) fits.set(wanted, compare(given, wanted));
  return fits.get(wanted)!;
}

function compare(given: Type, wanted: Type): Fit {
  if (wanted.kind === 'any') return given.kind === 'Activity' ? 'no' : 'yes';
  if (given.kind === 'any') return 'perhaps';
  if (given.kind === 'list' && wanted.kind === 'list') return fit(given.item, wanted.item);
  if (given.kind === 'record' && wanted.kind === 'record') {
    const each = Array.from(wanted.fields, ([name, type]) =>
      given.fields.has(name) ? fit(given.fields.get(name)!, type) : 'no',
    );
    return each.includes('no') ? 'no' : each.includes('perhaps') ? 'perhaps' : 'yes';
  }
  return given.kind === wanted.kind || (given.kind === 'time' && wanted.kind === 'Activity') ? 'yes' : 'no';
}

export function isRecord(value: unknown): value is Record<string, Value> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function conforms(value: unknown, type: Type): boolean {
  switch (type.kind) {
    case 'any':
      return value !== undefined;
    case 'text':
      return typeof value === 'string';
    case 'boolean':
      return typeof value === 'boolean';
    case 'list':
      return Array.isArray(value) && value.every((item) => conforms(item, type.item));
    case 'record':
      for (const [name, field] of type.fields)
        if (!isRecord(value) || !Object.hasOwn(value, name) || !conforms(value[name], field)) return false;
      return isRecord(value);
    default:
      return Number.isFinite(value);
  }
}

const blanks = new WeakMap<Type, Value>();

/** What an input holds before anything has come. */
export function blankOf(type: Type): Value {
  if (type.kind !== 'record')
    return { number: 0, time: 0, text: '', boolean: false, list: [], any: null, Activity: 0 }[type.kind];
  if (!blanks.has(type))
    blanks.set(type, Object.fromEntries(Array.from(type.fields, ([name, field]) => [name, blankOf(field)])));
  return blanks.get(type)!;
}

export function areEqual(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b || Array.isArray(a) !== Array.isArray(b))
    return false;
  const [left, right] = [a, b] as Record<string, Value>[];
  const keys = Object.keys(left);
  return (
    keys.length === Object.keys(right).length &&
    keys.every((key) => Object.hasOwn(right, key) && areEqual(left[key], right[key]))
  );
}
