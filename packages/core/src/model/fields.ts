/** The building blocks of every schema, each with an error message that gives the mend. */
import * as v from 'valibot';
import { InputError, type Problem } from './input-error.js';
import { LIMITS } from './limits.js';
import { INSTANT_PATTERN, isRealInstant } from './time.js';
import { count, shown, suggestion } from './wording.js';

type Issue = v.BaseIssue<unknown>;
type Nullable<Schema extends v.GenericSchema> = v.GenericSchema<
  v.InferInput<Schema> | null,
  v.InferOutput<Schema> | undefined
>;
type NumberSchema = v.GenericSchema<number>;

export function expected(what: string): (issue: Issue) => string {
  return ({ input }) => `expected ${what}, but found ${shown(input)}.`;
}

/** An object with these keys and no others. */
export function object<Entries extends v.ObjectEntries>(
  entries: Entries,
): v.StrictObjectSchema<Entries, (issue: Issue) => string> {
  const keys = Object.keys(entries);
  return v.strictObject(entries, (issue: Issue) => {
    if (issue.expected === 'Object') return expected('an object')(issue);
    if (issue.expected === 'never') return `this key is not known. ${suggestion(issue.input, keys)}`;
    return 'this key is required. Add it.';
  });
}

/** A key that may be left out, or be null, as databases write it. `fallback` then stands in. */
export function optional<Schema extends v.GenericSchema>(
  schema: Schema,
): v.OptionalSchema<Nullable<Schema>, undefined>;
export function optional<Schema extends v.GenericSchema>(
  schema: Schema,
  fallback: NonNullable<v.Default<Schema, null>>,
): v.OptionalSchema<
  v.GenericSchema<v.InferInput<Schema> | null, v.InferOutput<Schema>>,
  () => v.InferInput<Schema>
>;
export function optional(schema: v.GenericSchema, fallback?: unknown): v.GenericSchema {
  if (fallback !== undefined) return v.nullish(schema, fallback);
  return v.optional(
    v.pipe(
      v.nullable(schema),
      v.transform((value) => value ?? undefined),
    ),
  );
}

/** An object whose keys are ids. */
export function byId<Item extends v.GenericSchema>(
  item: Item,
): v.GenericSchema<Record<string, v.InferInput<Item>>, Record<string, v.InferOutput<Item>>> {
  const record = v.record(v.string(), item, expected('an object with ids as its keys'));
  return v.lazy((input) => {
    if (Array.isArray(input)) return v.never(expected('an object with ids as its keys'));
    // `record` silently drops these two keys, and "prototype" is a likely name for a product.
    const keys = typeof input === 'object' && input !== null ? Object.keys(input) : [];
    if (!keys.includes('prototype') && !keys.includes('constructor')) return record;
    return object(Object.fromEntries(keys.map((key) => [key, item])));
  });
}

/** A list whose length is checked before its items are, so that a huge one is refused at once. */
export function list<Item extends v.GenericSchema>(
  item: Item,
  least: number,
  most: number,
): v.GenericSchema<readonly v.InferInput<Item>[], v.InferOutput<Item>[]> {
  const items = v.pipe(
    v.array(item, expected('a list')),
    v.minLength(least, 'the list is empty. Add at least one entry.'),
    v.maxLength(most),
  );
  return v.lazy((input) =>
    Array.isArray(input) && input.length > most
      ? v.never(`the list has ${count(input.length)} entries, and the limit is ${count(most)}.`)
      : items,
  ) as v.GenericSchema<readonly v.InferInput<Item>[], v.InferOutput<Item>[]>;
}

/** A list that may be left out. */
export function optionalList<Item extends v.GenericSchema>(
  item: Item,
  most: number,
): v.OptionalSchema<
  v.GenericSchema<readonly v.InferInput<Item>[] | null, v.InferOutput<Item>[]>,
  () => never[]
> {
  return optional(list(item, 0, most), () => []) as never;
}

export function oneOf<const Names extends readonly string[]>(names: Names): v.GenericSchema<Names[number]> {
  return v.picklist(names, ({ input }) => `${shown(input)} is not known. ${suggestion(input, names)}`);
}

type Tagged = v.StrictObjectSchema<
  v.ObjectEntries & { type: v.LiteralSchema<string, undefined> },
  (issue: Issue) => string
>;

/** One of several objects, told apart by `type`. `kind` reads as in "is not a distribution". */
export function tagged<const Options extends readonly Tagged[]>(
  kind: string,
  options: Options,
): v.GenericSchema<v.InferInput<Options[number]>, v.InferOutput<Options[number]>> {
  const byType = new Map<unknown, Tagged>(options.map((option) => [option.entries.type.literal, option]));
  const types = [...byType.keys()].map(String);
  const any = v.variant('type', options, (issue) => {
    if (!issue.path) return expected('an object')(issue);
    const fault =
      issue.input === undefined ? 'this key is required.' : `${shown(issue.input)} is not ${kind}.`;
    return `${fault} ${suggestion(issue.input, types)}`;
  });
  // A variant tries each option in turn, and words an error for each that fails.
  return v.lazy(
    (input) => byType.get((input as { type?: unknown } | null)?.type) ?? any,
  ) as unknown as typeof any;
}

function notANumber({ input }: Issue): string {
  const quoted = typeof input === 'string' && input.trim() !== '' && !Number.isNaN(Number(input));
  return `expected a number, but found ${shown(input)}.${quoted ? ' Remove the quotes.' : ''}`;
}

export function between(least: number, most: number): NumberSchema {
  return v.pipe(
    v.number(notANumber),
    v.minValue(least, expected(`${least} or more`)),
    v.maxValue(most, ({ input }) => `${shown(input)} is past the limit of ${count(most)}.`),
  );
}

export function whole(least: number, most: number): NumberSchema {
  return v.pipe(between(least, most), v.integer(expected('a whole number')));
}

export const nonNegative = between(0, LIMITS.duration);
export const positive: NumberSchema = v.pipe(
  between(-Number.MAX_VALUE, LIMITS.duration),
  v.gtValue(0, expected('a number above 0')),
);
export const priority = between(-1e9, 1e9);
export const quantity = whole(1, 1e9);
export const finite = between(-1e300, 1e300);
export const flag: v.GenericSchema<boolean> = v.boolean(expected('true or false'));

export const text: v.GenericSchema<string> = v.string(expected('text in quotes'));

export const id: v.GenericSchema<string> = v.pipe(
  v.string(expected('an id in quotes')),
  v.minLength(1, 'the id is empty. Give it a name.'),
  v.maxLength(LIMITS.idLength, `the id is past the limit of ${LIMITS.idLength} characters.`),
  v.notValue('__proto__', 'this id is reserved. Choose another.'),
);

export const named = { id, name: optional(text) };

const notAnInstant = expected('an ISO 8601 instant with an offset, such as "2027-03-03T10:00:00Z"');
export const instant: v.GenericSchema<string> = v.pipe(
  v.string(notAnInstant),
  v.regex(INSTANT_PATTERN, notAnInstant),
  v.check(isRealInstant, ({ input }) => `${shown(input)} is not a real date and time.`),
);

export const version = optional(
  v.literal(1, ({ input }) => `only version 1 can be read, and this is ${shown(input)}.`),
  1,
);

export function described<Schema extends v.GenericSchema>(schema: Schema, description: string): Schema {
  // A pipe keeps every property of its schema, so the type is unchanged in all but name.
  return v.pipe(schema, v.description(description)) as unknown as Schema;
}

function placeOf(issue: Issue): string {
  const steps = (issue.path ?? []).map(({ key }) =>
    typeof key === 'number' ? `[${key}]` : `.${String(key)}`,
  );
  return steps.join('').replace(/^\./, '');
}

/** A checked copy of the input, as plain data with its defaults filled in. */
export function parse<Schema extends v.GenericSchema>(
  subject: string,
  schema: Schema,
  input: unknown,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, input, { abortPipeEarly: true });
  if (result.success) return result.output;
  const problems = result.issues.map((issue): Problem => ({ place: placeOf(issue), message: issue.message }));
  throw new InputError(subject, problems);
}
