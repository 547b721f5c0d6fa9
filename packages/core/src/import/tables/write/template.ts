/** The workbooks that users fill in: their tables, a small example, and a sheet of help. */
import type { ModelInput } from '../../../model/schema.js';
import type { StateInput } from '../../../twin/state.js';
import type { Grid, Value } from '../grid.js';
import { HELP, TABLES, WORKSHOP_TABLES } from '../layout/index.js';
import { settings } from '../layout/settings.js';
import type { Table } from '../layout/table.js';
import * as shop from './example-shop.js';
import * as workshop from './example-workshop.js';
import { layOut } from './model-tables.js';
import { workbookBytes } from './workbook.js';

interface Example {
  model: ModelInput;
  state: StateInput;
}

const SHOP_STEPS = [
  'Replace the example with your shop, then run: shoptwin forecast template.xlsx --horizon 2400',
  'Only Routings and a time unit are needed. Leave empty, or delete, any sheet or column that you do not use.',
  'For robot flow lines, fill in the sheets from Lines on. workshop-template.xlsx has a whole example of them.',
];

const WORKSHOP_STEPS = [
  'Replace the example with your workshop, then run: shoptwin forecast workshop-template.xlsx --horizon 28800',
  'A line needs only Lines, Line processes and a time unit. Leave empty, or delete, any other sheet.',
  'AGVs need Line buffers, Warehouses, Waypoints, Paths and AGVs. The sheets after those say how the floor is now.',
  'A header may give a unit, as in Time (min), Speed (m/min) or Length (mm).',
];

const SPELLINGS = [
  'A time is a number in the time unit, or a distribution: normal(mean, sd), lognormal(mean, sd),',
  'exponential(mean), uniform(min, max), triangular(min, mode, max), weibull(shape, scale),',
  'gamma(shape, scale), poisson(mean) or empirical(12, 15, 14).',
  'Dates and times are on the clocks of the time zone. A date alone means the start of that day.',
];

/** What the first row of each example holds, by table and column. */
function exampleCells(): (table: string, column: string) => Value {
  const grids = [shop, workshop].flatMap(({ model, state }) => layOut(model, state, true));
  return (table, column) => {
    const grid = grids.find(({ name, rows }) => name === table && rows.length > 0);
    return grid?.rows[0][grid.columns.findIndex(({ name }) => name === column)] ?? null;
  };
}

function help(tables: readonly Table[], steps: string[]): Grid {
  const exampleOf = exampleCells();
  const guide = tables.flatMap((table) => [
    [null, null, null, null],
    [table.name, null, null, table.about],
    ...table.columns
      .filter(({ rare, borrowed }) => !rare && !borrowed)
      .map(({ name, about, choices }) => [
        null,
        name,
        exampleOf(table.name, name),
        choices ? `${about} One of: ${Object.keys(choices).join(', ')}.` : about,
      ]),
  ]);
  return {
    name: HELP,
    columns: ['Sheet', 'Column', 'Example', 'Meaning'].map((name) => ({ name, type: 'other' })),
    rows: [...[...steps, ...SPELLINGS].map((line) => [null, null, null, line]), ...guide],
  };
}

/** Each setting with its meaning beside it, and the instant with no offset, so that it follows the time zone. */
function explained({ name, rows }: Grid, at: string): Grid {
  const about = new Map(settings.columns.map((column) => [column.name, column.about]));
  return {
    name,
    columns: ['Setting', 'Value', 'Meaning'].map((name) => ({ name, type: 'other' })),
    rows: rows.map(([setting, value]) => [
      setting,
      value === at ? value.slice(0, 16).replace('T', ' ') : value,
      about.get(setting as string)!,
    ]),
  };
}

function templateBytes({ model, state }: Example, tables: readonly Table[], steps: string[]): Uint8Array {
  const sheets = layOut(model, state, true)
    .filter((grid) => tables.some(({ name }) => name === grid.name))
    .map((grid) => (grid.name === settings.name ? explained(grid, state.at) : grid));
  // No saving command takes it for its own, as users fill it in.
  return workbookBytes([help(tables, steps), ...sheets], 'shoptwin template', 'UTC');
}

/** By file name. They are two, so that nobody has to clear the other kind of shop out of theirs. */
export function templates(): Record<string, Uint8Array> {
  return {
    'template.xlsx': templateBytes(shop, TABLES, SHOP_STEPS),
    'workshop-template.xlsx': templateBytes(workshop, [settings, ...WORKSHOP_TABLES], WORKSHOP_STEPS),
  };
}
