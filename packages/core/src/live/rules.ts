/** Finds the rules that a message fits, and reads its parts. */
import { catalogueOf } from '../model/catalogue.js';
import { parse } from '../model/fields.js';
import { Problems } from '../model/problems.js';
import type { Model } from '../model/schema.js';
import { mappingSchema, type Mapping, type MappingRule } from './mapping-schema.js';

const PART = /\{([^{}]+)\}/g;
/** Topics whose matches are remembered. */
const MOST_TOPICS = 100_000;

/** Checks a mapping against its model. Throws an `InputError`. */
export function parseMapping(input: unknown, model: Model): Mapping {
  const mapping = parse('mapping', mappingSchema, input ?? {});
  const { machines, sensors, products } = catalogueOf(model);
  const problems = new Problems('mapping');
  const isPlain = (name: string | undefined): boolean => name !== undefined && !name.includes('{');
  for (const [name, id] of Object.entries(mapping.machines))
    problems.requireKnown(`machines.${name}`, id, 'a machine', machines);
  mapping.rules.forEach((rule, r) => {
    const place = `rules[${r}]`;
    const require = (key: string, given: string | undefined): void => {
      if (given === undefined && !rule.topic.includes(`{${key}}`))
        problems.add(place, `it does not say which ${key}. Give "${key}", or put {${key}} in its topic.`);
    };
    if (/#./.test(rule.topic)) problems.add(`${place}.topic`, 'a "#" can only end a pattern.');
    if (rule.type === 'event') return require('type', rule.event.type?.toString());
    if (rule.type === 'reading') {
      if (isPlain(rule.sensor)) problems.requireKnown(`${place}.sensor`, rule.sensor, 'a sensor', sensors);
      return require('sensor', rule.sensor);
    }
    require('machine', rule.machine);
    if (isPlain(rule.machine) && !Object.hasOwn(mapping.machines, rule.machine!))
      problems.requireKnown(`${place}.machine`, rule.machine, 'a machine', machines);
    if (rule.type === 'signal') require('name', rule.name);
    if (rule.type === 'product')
      for (const [name, id] of Object.entries(rule.values ?? {}))
        problems.requireKnown(`${place}.values.${name}`, id, 'a product', products);
  });
  problems.throwIfAny();
  return mapping;
}

export interface Match {
  rule: MappingRule;
  parts: ReadonlyMap<string, string>;
}

export class Matcher {
  private readonly patterns: string[][];
  private readonly known = new Map<string, Match[]>();

  constructor(private readonly rules: readonly MappingRule[]) {
    this.patterns = rules.map(({ topic }) => topic.split('/'));
  }

  matches(topic: string): Match[] {
    if (this.known.size === MOST_TOPICS) this.known.clear();
    if (!this.known.has(topic)) {
      const levels = topic.split('/');
      const found = this.rules.flatMap((rule, index) => {
        const parts = partsOf(this.patterns[index], levels);
        return parts ? { rule, parts } : [];
      });
      this.known.set(topic, found);
    }
    return this.known.get(topic)!;
  }
}

/** A level of a pattern may have one named part, with text before and after it. */
function partsOf(pattern: readonly string[], levels: readonly string[]): Map<string, string> | undefined {
  const parts = new Map<string, string>();
  for (const [l, wanted] of pattern.entries()) {
    if (wanted === '#') return parts;
    const [before, name, after] = wanted.split(PART);
    const level = levels[l];
    if (level === undefined || (name === undefined && wanted !== '+' && wanted !== level)) return undefined;
    if (name === undefined) continue;
    if (level.length <= before.length + after.length || !level.startsWith(before) || !level.endsWith(after))
      return undefined;
    parts.set(name, level.slice(before.length, level.length - after.length));
  }
  return pattern.length === levels.length ? parts : undefined;
}

/** A key that has dots in it is tried whole first. */
export function valueAt(payload: unknown, path: string | undefined): unknown {
  const own = (value: unknown, key: string): unknown =>
    typeof value === 'object' && value !== null && Object.hasOwn(value, key)
      ? (value as Record<string, unknown>)[key]
      : undefined;
  return path ? (own(payload, path) ?? path.split('.').reduce(own, payload)) : payload;
}

/** A template that is one {part} alone keeps the type of its value. With any part missing, it is undefined. */
export function fill(template: string, { parts }: Match, payload: unknown): unknown {
  const pieces = template
    .split(PART)
    .map((piece, p) => (p % 2 === 0 ? piece : (parts.get(piece) ?? valueAt(payload, piece))));
  if (pieces.some((piece) => piece === undefined || piece === null)) return undefined;
  return pieces.length === 3 && pieces[0] === '' && pieces[2] === ''
    ? pieces[1]
    : pieces.map(asText).join('');
}

export function asText(value: unknown): string {
  return typeof value === 'object' ? JSON.stringify(value) : String(value as string);
}
