/** The workbook that users fill in: every table, a small example, and a sheet of help. */
import type { ModelInput } from '../../../model/schema.js';
import type { StateInput } from '../../../twin/state.js';
import type { Grid } from '../grid.js';
import { HELP, TABLES } from '../layout/index.js';
import { settings } from '../layout/settings.js';
import { layOut } from './model-tables.js';
import { workbookBytes } from './workbook.js';

const days = ['mon', 'tue', 'wed', 'thu', 'fri'] as const;

const model: ModelInput = {
  name: 'Example shop',
  timeUnit: 'min',
  timeZone: 'UTC',
  calendars: [
    {
      id: 'Days',
      shifts: [
        { name: 'Day shift', days, start: '07:00', end: '15:30', breaks: [{ start: '12:00', end: '12:30' }] },
      ],
    },
  ],
  machines: [
    { id: 'Saw', calendar: 'Days' },
    {
      id: 'Lathe 1',
      calendar: 'Days',
      failures: { between: { type: 'exponential', mean: 2400 }, repair: 90 },
    },
    { id: 'Lathe 2', calendar: 'Days' },
    { id: 'Mill', calendar: 'Days' },
  ],
  products: [
    {
      id: 'Shaft',
      route: [
        { id: 'Cut', on: { Saw: 10 }, perPiece: { Saw: 2 } },
        {
          id: 'Turn',
          on: {
            'Lathe 1': { type: 'normal', mean: 60, sd: 10 },
            'Lathe 2': { type: 'normal', mean: 75, sd: 10 },
          },
        },
      ],
    },
    {
      id: 'Bracket',
      route: [
        { id: 'Cut', on: { Saw: 15 } },
        { id: 'Mill', on: { Mill: { type: 'triangular', min: 40, mode: 50, max: 80 } }, scrap: 0.02 },
        { id: 'Paint', wait: 240 },
      ],
    },
  ],
};

const state: StateInput = {
  at: '2027-03-01T09:00:00Z',
  jobs: [
    {
      id: 'WO-101',
      product: 'Shaft',
      quantity: 10,
      due: '2027-03-01T12:00:00Z',
      step: 'Turn',
      machine: 'Lathe 1',
      status: 'processing',
      since: '2027-03-01T08:40:00Z',
    },
    {
      id: 'WO-102',
      product: 'Bracket',
      quantity: 20,
      due: '2027-03-01T15:00:00Z',
      step: 'Mill',
      machine: 'Mill',
      status: 'queued',
    },
    { id: 'WO-103', product: 'Shaft', quantity: 25, due: '2027-03-02T12:00:00Z' },
  ],
};

const INTRODUCTION = [
  'Replace the example with your shop, then run: shoptwin forecast template.xlsx --horizon 2400',
  'Only Routings and a time unit are needed. Leave empty, or delete, any sheet or column that you do not use.',
  'A time is a number in the time unit, or a distribution: normal(mean, sd), lognormal(mean, sd),',
  'exponential(mean), uniform(min, max), triangular(min, mode, max), weibull(shape, scale),',
  'gamma(shape, scale), poisson(mean) or empirical(12, 15, 14).',
  'Dates and times are on the clocks of the time zone. A date alone means the start of that day.',
];

function help(): Grid {
  const guide = TABLES.flatMap(({ name, about, columns }) => [
    [null, null, null],
    [name, null, about],
    ...columns
      .filter(({ rare, borrowed }) => !rare && !borrowed)
      .map(({ name, about, choices }) => [
        null,
        name,
        choices ? `${about} One of: ${Object.keys(choices).join(', ')}.` : about,
      ]),
  ]);
  return {
    name: HELP,
    columns: ['Sheet', 'Column', 'Meaning'].map((name) => ({ name, type: 'other' })),
    rows: [...INTRODUCTION.map((line) => [null, null, line]), ...guide],
  };
}

/** Each setting with its meaning beside it, and the instant with no offset, so that it follows the time zone. */
function explained({ name, rows }: Grid): Grid {
  const about = new Map(settings.columns.map((column) => [column.name, column.about]));
  return {
    name,
    columns: ['Setting', 'Value', 'Meaning'].map((name) => ({ name, type: 'other' })),
    rows: rows.map(([setting, value]) => [
      setting,
      value === state.at ? value.slice(0, 16).replace('T', ' ') : value,
      about.get(setting as string)!,
    ]),
  };
}

export function templateBytes(): Uint8Array {
  const sheets = layOut(model, state, true).map((grid) =>
    grid.name === settings.name ? explained(grid) : grid,
  );
  // No saving command takes it for its own, as users fill it in.
  return workbookBytes([help(), ...sheets], 'shoptwin template', 'UTC');
}
