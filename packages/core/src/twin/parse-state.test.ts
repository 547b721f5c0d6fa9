import { expect, test } from 'vitest';
import { parseModel } from '../model/parse-model.js';
import { parseState } from './parse-state.js';

const model = parseModel({
  timeUnit: 'h',
  machines: [{ id: 'M1' }, { id: 'M2' }, { id: 'Q' }, { id: 'Oven', batch: { size: 2 } }],
  materials: [{ id: 'bar' }],
  products: [
    {
      id: 'A',
      route: [
        { id: 'cut', on: { M1: 1, M2: 1 } },
        { id: 'check', on: { Q: 1 } },
      ],
    },
    {
      id: 'H',
      route: [
        { id: 'heat', on: { Oven: 1 } },
        { id: 'cool', wait: 1 },
      ],
    },
  ],
});
const at = '2027-03-03T10:00:00Z';
const later = '2027-03-03T11:00:00Z';
const withJobs = (...jobs) => ({ at, jobs: jobs.map((job, j) => ({ id: `J${j}`, product: 'A', ...job })) });
const cutting = { step: 'cut', machine: 'M1', status: 'processing' };
const heating = { product: 'H', step: 'heat', status: 'processing' };

test.each([
  ['at: expected an ISO 8601 instant with an offset', { at: '2027-03-03T10:00:00' }],
  ['at: "2027-02-30T10:00:00Z" is not a real date', { at: '2027-02-30T10:00:00Z' }],
  ['machines.M9: "M9" is not a machine', { at, machines: { M9: { status: 'down' } } }],
  ['products.B: "B" is not a product', { at, products: { B: {} } }],
  ['jobs[0].product: "a" is not a product. Did you mean "A"?', withJobs({ product: 'a' })],
  ['jobs[0].step: "chek" is not a step of product "A". Did you mean "check"?', withJobs({ step: 'chek' })],
  ['jobs[0].machine: "Q" is not a machine for step "cut"', withJobs({ ...cutting, machine: 'Q' })],
  [
    'jobs[0].machine: a job that has started needs a machine',
    withJobs({ step: 'cut', status: 'processing' }),
  ],
  ['jobs[0].step: a job that is processing needs a step', withJobs({ status: 'processing' })],
  ['jobs[1].machine: "M1" already holds as many jobs as it has servers', withJobs(cutting, cutting)],
  ['jobs[1].id: "J0" is a duplicate', withJobs({}, { id: 'J0' })],
  [`jobs[0].since: ${later} is after the state's own instant`, withJobs({ ...cutting, since: later })],
  ['jobs[0].status: nothing follows the last step', withJobs({ step: 'check', status: 'blocked' })],
  ['machines.M1.setUpFor: "B" is not a family', { at, machines: { M1: { setUpFor: 'B' } } }],
  ['machines.M1.setUpFor: this lists more families than', { at, machines: { M1: { setUpFor: ['A', 'H'] } } }],
  ['operators.Ann: "Ann" is not an operator', { at, operators: { Ann: { status: 'absent' } } }],
  [
    'materials.bars: "bars" is not a material. Did you mean "bar"?',
    { at, materials: { bars: { stock: 1 } } },
  ],
  ['materials.bar.stock: expected 0 or more', { at, materials: { bar: { stock: -1 } } }],
  [
    `materials.bar.lastResupplied: ${later} is after`,
    { at, materials: { bar: { stock: 1, lastResupplied: later } } },
  ],
  ['readings.air: "air" is not a sensor', { at, readings: { air: { value: 1 } } }],
  ['jobs[0].operator: "Ann" is not an operator', withJobs({ ...cutting, operator: 'Ann' })],
  ['jobs[0].setupFrom: "B" is not a family', withJobs({ ...cutting, status: 'setup', setupFrom: 'B' })],
  [
    'jobs[0].next: "heat" is not a step of product "A"',
    withJobs({ ...cutting, status: 'blocked', next: 'heat' }),
  ],
  ['jobs[0].quantity: expected 1 or more', withJobs({ quantity: 0 })],
  ['jobs[0].worked: a planned job has not been worked on', withJobs({ worked: 1 })],
  ['jobs[0].status: step "cut" is done on a machine', withJobs({ step: 'cut', status: 'away' })],
  ['jobs[0].status: step "cool" is on no machine', withJobs({ product: 'H', step: 'cool', status: 'setup' })],
  [
    'jobs[2].machine: "Oven" already holds as many jobs as it has places in batches (2)',
    withJobs(heating, heating, heating),
  ],
])('refuses with %s', (message, state) => {
  expect(() => parseState(state, model)).toThrow(message);
});

test('takes a state as a database writes it', () => {
  const state = {
    at: '2027-03-03 11:00:00.123456+01:00',
    machines: null,
    jobs: [{ id: 'J', product: 'A', step: null, due: null }],
  };
  expect(parseState(state, model)).toMatchObject({
    machines: {},
    jobs: [{ status: 'planned', step: undefined, due: undefined }],
  });
  expect(Date.parse(state.at)).toBe(Date.parse(at) + 123);
});

test('fills in what the route implies', () => {
  const state = withJobs(
    {},
    { step: 'check' },
    { machine: 'M2', status: 'processing' },
    { step: 'check', status: 'processing' },
  );
  expect(parseState(state, model).jobs.map(({ status, step, machine }) => [status, step, machine])).toEqual([
    ['planned', undefined, undefined],
    ['queued', 'check', undefined],
    ['processing', 'cut', 'M2'],
    ['processing', 'check', 'Q'],
  ]);
});
