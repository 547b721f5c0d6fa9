/** The job shop that the template shows. */
import type { ModelInput } from '../../../model/schema.js';
import type { StateInput } from '../../../twin/state.js';

const days = ['mon', 'tue', 'wed', 'thu', 'fri'] as const;

export const model: ModelInput = {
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

export const state: StateInput = {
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
