import { expect, test } from 'vitest';
import { parseModel } from '../model/parse-model.js';
import { parseState } from './parse-state.js';

const model = parseModel({
  timeUnit: 'h',
  machines: [{ id: 'M1' }, { id: 'M2' }, { id: 'Q' }],
  products: [
    {
      id: 'A',
      route: [
        { id: 'cut', on: { M1: 1, M2: 1 } },
        { id: 'check', on: { Q: 1 } },
      ],
    },
  ],
});
const at = '2027-03-03T10:00:00Z';
const later = '2027-03-03T11:00:00Z';
const withJobs = (...jobs) => ({ at, jobs: jobs.map((job, j) => ({ id: `J${j}`, product: 'A', ...job })) });
const cutting = { step: 'cut', machine: 'M1', status: 'processing' };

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
