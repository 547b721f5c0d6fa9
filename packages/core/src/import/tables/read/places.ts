/** Carries the schemas' errors back from a path, such as `machines[2].servers`, to a sheet, row and column. */
import { InputError, type Problem } from '../../../model/input-error.js';
import { levelsOf, pathOf, type Column, type Tree } from '../layout/table.js';
import type { Draft } from './draft.js';
import { acrossOf, placeOfEntry, SUBJECT, type Entry } from './sheet-reader.js';

/** Runs a check of the draft's model or state. */
export function placed<Result>(
  draft: Draft,
  part: 'model' | 'state',
  check: (input: unknown) => Result,
): Result {
  try {
    return check(draft.root[part]);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const problems = error.problems.map(({ place, message }): Problem => {
      const path = `${part}.${place}`;
      return {
        place: locate(draft, path) ?? (path === 'model.timeZone' ? '' : place),
        message: reworded(path, message),
      };
    });
    throw new InputError(SUBJECT, problems);
  }
}

const TABLE_TERMS = [
  ['to "agvs"', 'to the AGVs table'],
  ['to "warehouses"', 'to the Warehouses table'],
  ['its finishedLimit', 'its Finished limit'],
  ['has this key', 'has a value here'],
];

/** For messages that speak of JSON. */
function reworded(path: string, message: string): string {
  if (path === 'model.timeZone') return message.replace('Add one', 'Add "Time zone" to the Settings table');
  if (/^model\.lines.*\.stations\[/.test(path))
    return `${message} Give the machines at each station, 1 or 2, and not the number of stations.`;
  if (!message.startsWith('this key is required'))
    return TABLE_TERMS.reduce((text, [json, tables]) => text.replace(json, tables), message);
  if (/^model\.lines.*\]\.(products|processes)$/.test(path))
    return 'it has no rows in the Line processes table. Add them, or remove it.';
  if (path.endsWith('.route')) return 'the product has no rows in the routings. Add them, or remove it.';
  return 'a value is needed here. Add one.';
}

function locate(draft: Draft, path: string): string | undefined {
  let [node, rest]: [unknown, string] = [draft.root, `.${path}`];
  let [origins, within] = [draft.rootOrigins, path];
  for (let step = stepInto(node, rest); step; step = stepInto(node, rest)) {
    const found = draft.originsOf(node, step.key);
    [node, rest] = [(node as Tree)[step.key], step.rest];
    if (found) [origins, within] = [found, rest.slice(1)];
  }
  const all = origins.flatMap((entry) =>
    entry.found.table.columns.map((column) => ({
      entry,
      name: column.name,
      key: keyOf(entry, column),
    })),
  );
  const cells = all.filter(({ key }) => ['.', '['].some((mark) => `${within}.`.startsWith(key + mark)));
  cells.sort((a, b) => b.key.length - a.key.length);
  // The fault may be that of an object whose keys are several columns.
  if (cells.length === 0) cells.push(...all.filter(({ key }) => key.startsWith(`${within}.`)));
  const filled = cells.find(({ entry, name }) => entry.values[name] !== undefined);
  if (origins === draft.rootOrigins) return filled && placeOfEntry(filled.entry, filled.name);
  const cell =
    filled ??
    cells.findLast(({ entry, name }) => entry.fields.some(({ column }) => column.name === name)) ??
    cells.at(-1);
  return cell ? placeOfEntry(cell.entry, cell.name) : placeOfRow(origins[0]);
}

function placeOfRow(entry: Entry): string {
  const { blamed } = entry.found.table;
  return placeOfEntry(entry, blamed && entry.values[blamed] !== undefined ? blamed : undefined);
}

/** An id may hold dots and brackets, so the longest key that the node has is the one meant. */
function stepInto(node: unknown, path: string): { key: string | number; rest: string } | undefined {
  if (typeof node !== 'object' || node === null) return undefined;
  const index = /^\[(\d+)\]/.exec(path);
  if (index) return { key: Number(index[1]), rest: path.slice(index[0].length) };
  for (let end = path.length; end > 1; end--) {
    const key = path.slice(1, end);
    if (/^$|[.[]/.test(path.charAt(end)) && Object.hasOwn(node, key)) return { key, rest: path.slice(end) };
  }
  return undefined;
}

function keyOf(entry: Entry, column: Column): string {
  if (column.key === undefined)
    return column.name === levelsOf(entry.found.table).at(-1)?.by ? 'id' : column.name;
  return pathOf(column, acrossOf(entry)).join('.');
}
