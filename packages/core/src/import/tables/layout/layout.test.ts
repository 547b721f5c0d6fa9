import { toJsonSchema } from '@valibot/to-json-schema';
import { expect, test } from 'vitest';
import { modelSchema } from '../../../model/schema.js';
import { stateSchema } from '../../../twin/state.js';
import { columnNames, tableNamed } from '../read/names.js';
import { TABLES } from './index.js';
import { levelsOf, pathOf, type Kind } from './table.js';

interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  anyOf?: Schema[];
  oneOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
}

/** The path to every plain value, with `*` for any entry of a list or record. */
function leavesOf(schema: Schema, path: string, definitions = schema.$defs!): string[] {
  const { $ref, items, properties, additionalProperties } = schema;
  const branches = $ref ? [definitions[$ref.split('/').at(-1)!]] : (schema.anyOf ?? schema.oneOf);
  if (branches) {
    const real = branches.filter((branch) => (branch as { type?: string }).type !== 'null');
    return real.flatMap((branch) => leavesOf(branch, path, definitions));
  }
  if (properties)
    return Object.entries(properties).flatMap(([key, child]) =>
      leavesOf(child, `${path}.${key}`, definitions),
    );
  const entry = items ?? additionalProperties;
  return typeof entry === 'object' ? leavesOf(entry, `${path}.*`, definitions) : [path];
}

const leaves = Object.entries({ model: modelSchema, state: stateSchema }).flatMap(([name, schema]) =>
  leavesOf(toJsonSchema(schema, { ignoreActions: ['check', 'transform'] }) as Schema, name),
);

const DURATION = /^(\.(type|mean|sd|min|mode|max|shape|scale|values\.\*))?$/;
/** What a cell of each kind holds below its key, where that is more than a plain value. */
const WITHIN: Partial<Record<Kind, RegExp>> = {
  duration: DURATION,
  arrivals: DURATION,
  weekdays: /^\.\*$/,
  names: /^\.\*$/,
  numbers: /^\.\*$/,
  nameOrNames: /^(\.\*)?$/,
  breaks: /^\.\*\.(start|end)$/,
};

const places = TABLES.filter(({ rows }) => !rows.startsWith('samples')).flatMap((table) => {
  const levels = levelsOf(table);
  const row = levels.flatMap(({ path }) => [...path, '*']);
  const written = table.columns.filter(
    ({ key, kind, borrowed }) => key !== undefined && kind !== 'presence' && !borrowed,
  );
  return [
    ...(levels.at(-1)?.isList && levels.at(-1)?.by ? [{ path: [...row, 'id'].join('.'), within: /^$/ }] : []),
    ...written.map((column) => ({
      path: [...row, ...pathOf(column, '*')].join('.'),
      within: WITHIN[column.kind] ?? /^$/,
    })),
  ];
});
const holds = ({ path, within }: (typeof places)[number], leaf: string): boolean =>
  leaf.startsWith(path) && within.test(leaf.slice(path.length));

test('every key of a model and a state has a place in the tables', () => {
  expect(leaves).toContain('model.products.*.route.*.on.*.sd');
  expect(leaves.filter((leaf) => !places.some((place) => holds(place, leaf)))).toEqual([]);
});

test('every column stands for a key', () => {
  expect(places.filter((place) => !leaves.some((leaf) => holds(place, leaf)))).toEqual([]);
});

test('no spelling of a table or column is taken by another', () => {
  for (const table of TABLES) {
    for (const name of [table.name, ...table.also.split(',')]) expect(tableNamed(name), name).toBe(table);
    const names = columnNames(table);
    for (const column of table.columns)
      for (const name of [column.name, ...(column.also ?? '').split(',')].filter(Boolean))
        expect(names.find(name)?.name, `${table.name}: ${name}`).toBe(column.name);
  }
});
