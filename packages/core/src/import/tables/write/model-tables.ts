/** Lays a model and its state out as tables. */
import { designOf, parseModel } from '../../../model/parse-model.js';
import type { ModelInput } from '../../../model/schema.js';
import { parseState } from '../../../twin/parse-state.js';
import type { JobInput, StateInput } from '../../../twin/state.js';
import type { Grid, Value } from '../grid.js';
import { TABLES } from '../layout/index.js';
import { lineJobs, orders, workInProgress } from '../layout/jobs.js';
import { lineStations } from '../layout/lines.js';
import { settings } from '../layout/settings.js';
import {
  levelsOf,
  pathOf,
  valueAt,
  type Column,
  type Level,
  type Table,
  type Tree,
} from '../layout/table.js';
import { cellOf, gridColumnOf, type Samples } from './cells.js';

type Root = Tree & { samples: Samples };

/** What one row stands for, and the values of the columns that place it. */
interface Placed {
  entry: unknown;
  place: Tree;
}

/** The tables that hold anything, with the columns that do. Throws an `InputError` for a bad model or state. */
export function modelTables(model: ModelInput, state?: StateInput): Grid[] {
  return layOut(model, state, false).filter(({ rows }) => rows.length > 0);
}

/** With `spare`, blank columns and settings are kept for filling in. */
export function layOut(modelInput: ModelInput, stateInput: StateInput | undefined, spare: boolean): Grid[] {
  const model = parseModel(modelInput);
  const state = stateInput && parseState(stateInput, model);
  const root = {
    model: designOf(model),
    state: state && { ...state, jobs: state.jobs.map(withoutImpliedStatus) },
    samples: {},
  };
  // In Orders, a job of a line would be read back as an order for many parts.
  const isWorkshop = root.model.lines.length + model.orders.length + model.agvs.length > 0;
  const blank = [lineStations, ...(isWorkshop ? [orders, workInProgress] : [lineJobs])];
  return TABLES.map((table) => {
    const grid = gridOf(table, blank.includes(table) ? { samples: {} } : root, spare);
    return table === settings ? downwards(grid) : grid;
  });
}

/** An order that has not begun then needs no row of work in progress. */
function withoutImpliedStatus(job: JobInput): JobInput {
  const isImplied = job.status === 'planned' && job.step === undefined && job.machine === undefined;
  return isImplied ? { ...job, status: undefined } : job;
}

function gridOf(table: Table, root: Root, spare: boolean): Grid {
  const columns = table.columns.filter(({ borrowed }) => !borrowed);
  const cellIn = ({ entry, place }: Placed, column: Column): Value => {
    const across = table.across && place[table.across];
    if (column.key?.includes('*') && across === undefined) return null;
    const value = column.key === undefined ? place[column.name] : valueAt(entry, pathOf(column, across));
    return cellOf(column.kind, value, root.samples);
  };
  const rows = levelsOf(table)
    .reduce<Placed[]>(
      (found, level) => found.flatMap((one) => below(one, level)),
      [{ entry: root, place: {} }],
    )
    .flatMap((placed) => spread(placed, table))
    .map((placed) => columns.map((column) => cellIn(placed, column)))
    .filter((row) => !table.sparse || row.some((cell, c) => cell !== null && columns[c].key !== undefined));
  const kept = columns.map(
    ({ required, rare, usual }, c) =>
      required || (spare && !rare) || rows.some((row) => row[c] !== null && row[c] !== usual),
  );
  const isKept = (_: unknown, c: number): boolean => kept[c];
  return {
    name: table.name,
    columns: columns.filter(isKept).map(gridColumnOf),
    rows: rows.map((row) => row.filter(isKept)),
  };
}

function below({ entry: parent, place }: Placed, { path, isList, by }: Level): Placed[] {
  return Object.entries(valueAt(parent, path) ?? {}).map(([key, entry], n) => ({
    entry,
    place: { ...place, Sequence: n + 1, ...(by && { [by]: isList ? (entry as Tree).id : key }) },
  }));
}

/** A row for each key that the `*` columns have, or one row if they have none. */
function spread(placed: Placed, { across, columns }: Table): Placed[] {
  if (!across) return [placed];
  const records = columns
    .filter(({ key }) => key?.endsWith('.*'))
    .map((column) => valueAt(placed.entry, pathOf(column).slice(0, -1)));
  const keys = [...new Set(records.flatMap((record) => Object.keys(record ?? {})))];
  return keys.length === 0
    ? [placed]
    : keys.map((key) => ({ ...placed, place: { ...placed.place, [across]: key } }));
}

function downwards({ name, columns, rows: [values] }: Grid): Grid {
  return {
    name,
    columns: [
      { name: 'Setting', type: 'other' },
      { name: 'Value', type: 'text' },
    ],
    rows: columns.map((column, c) => [column.name, values[c]]),
  };
}
