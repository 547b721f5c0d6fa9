/** Lays out a result as tables, by its shape alone. */
import { INSTANT_PATTERN } from '../../../model/time.js';
import type { Grid, GridColumn, Value } from '../grid.js';
import type { Tree } from '../layout/table.js';
import { RESULT } from './content.js';

type Fields = Record<string, Value>;

/** What an entry of each list is called in the tables of its own lists. */
const OWNERS: Record<string, string> = { jobs: 'job', steps: 'step', lines: 'line' };

export function tablesOf(result: object): Grid[] {
  const tables = new Map<string, Fields[]>();
  const add = (table: string, fields: Fields): void => {
    if (!tables.has(table)) tables.set(table, []);
    tables.get(table)!.push(fields);
  };

  /** Lists of objects become tables of their own, and all else becomes fields. */
  function flatten(node: unknown, path: string[], within: string[], owners: Fields): Fields {
    if (node === null || node === undefined) return {};
    const name = path.join(' ');
    if (typeof node !== 'object')
      return { [name]: typeof node === 'boolean' ? (node ? 'yes' : 'no') : (node as Value) };
    if (!Array.isArray(node)) {
      const parts = Object.entries(node).map(([key, child]) =>
        flatten(child, [...path, key], within, owners),
      );
      return Object.assign({}, ...parts) as Fields;
    }
    if (path.at(-1) === 'ci95') return { [`${name} low`]: node[0], [`${name} high`]: node[1] };
    if (typeof node[0] === 'string') return { [name]: node.join(', ') };
    const list = path.at(-1)!;
    const inner = [...within, OWNERS[list] ?? list];
    for (const entry of node as Tree[]) {
      const fields = flatten(entry, [], inner, { ...owners, [inner.at(-1)!]: entry.id as Value });
      add([...within, list].join(' '), { ...owners, ...fields });
    }
    return {};
  }

  /** A row for each figure, with an estimate's parts beside it. */
  function addFigures(table: string, figures: Tree, within: string[], owners: Fields): void {
    for (const [key, value] of Object.entries(figures)) {
      const isEstimate = (value as Tree | null)?.mean !== undefined;
      const fields = flatten(value, isEstimate ? [] : [key], within, owners);
      if (isEstimate) add(table, { ...owners, figure: title(key), ...fields });
      else for (const name in fields) add('summary', { ...owners, figure: title(name), value: fields[name] });
    }
  }

  const { baseline, scenarios, ...rest } = result as { baseline?: Tree; scenarios?: Record<string, Tree>[] };
  if (baseline) {
    const { machines, ...verdict } = rest as Tree;
    flatten(machines, ['bottleneck'], [], {});
    const finding = flatten(verdict, [], [], {});
    if (machines) add('finding', finding);
  }
  addFigures('figures', baseline ?? rest, [], scenarios ? { scenario: 'Baseline' } : {});
  for (const { name, forecast, differences } of scenarios ?? []) {
    const owners = { scenario: String(name) };
    addFigures('figures', forecast, [], owners);
    addFigures('differences', differences, ['differences'], owners);
  }
  return [...tables].map(([name, rows]) => gridOf(`${RESULT} ${name}`, rows));
}

function gridOf(name: string, rows: Fields[]): Grid {
  const keys = new Set<string>();
  for (const row of rows) for (const key in row) keys.add(key);
  return {
    name,
    columns: [...keys].map((key) => ({ name: title(key), type: typeOf(rows.map((row) => row[key])) })),
    rows: rows.map((row) => [...keys].map((key) => row[key] ?? null)),
  };
}

function typeOf(values: (Value | undefined)[]): GridColumn['type'] {
  const texts = values.filter((value) => typeof value === 'string');
  if (texts.length === 0) return 'other';
  return texts.every((text) => INSTANT_PATTERN.test(text)) ? 'instant' : 'text';
}

function title(key: string): string {
  return key[0].toUpperCase() + key.slice(1).replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}
