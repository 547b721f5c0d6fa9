/** Dispatch rules that a program registers: on its own thread, in workers, and from the command. */
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compare, forecast, InputError, registerRule } from 'shoptwin';
import { afterAll, describe, expect, test } from 'vitest';
import { floor, hour, shop } from '../shops.js';

/** Three jobs wait for one machine. In order of arrival they finish after 1, 3 and 7 h; longest first, 7, 6 and 4. */
const modelWith = (dispatch) =>
  shop({ X: { dispatch } }, { A: [null, { X: 1 }], B: [null, { X: 2 }], C: [null, { X: 4 }] });
const state = floor({
  a: { machine: 'X' },
  b: { product: 'B', machine: 'X' },
  c: { product: 'C', machine: 'X' },
});
const options = { state, horizon: 10, replications: 8, workers: 0 };
const finishes = ({ jobs }) => jobs.map(({ remaining }) => remaining.mean);
const under = (rank, more) => {
  registerRule('mine', rank);
  return forecast(modelWith('mine'), { ...options, ...more });
};

describe('on the calling thread', () => {
  test('the lowest rank goes first, after priority, and the longest wait breaks ties', async () => {
    expect(finishes(await under((job) => -job.duration))).toEqual([7, 6, 4]);
    expect(finishes(await under(() => Infinity))).toEqual([1, 3, 7]);
    const jobs = state.jobs.with(0, { ...state.jobs[0], priority: 1 });
    expect(finishes(await under((job) => -job.duration, { state: { ...state, jobs } }))).toEqual([1, 7, 5]);
  });

  test('a rule is asked anew at every choice', async () => {
    expect(finishes(await under((job) => (job.waited === 0 ? 1 : -1) * job.duration))).toEqual([1, 7, 5]);
  });

  test('a rule sees each job as it stands', async () => {
    const model = shop(
      { X: { dispatch: 'spy', setups: [{ time: 0.5 }] }, Y: {}, Z: {} },
      { A: [1, { X: 2 }, { Y: 3, Z: 5 }] },
    );
    model.products[0].route[0].perPiece = { X: 1 };
    const seen = [];
    registerRule('spy', (job) => seen.push({ ...job }) && 0);
    const a = { machine: 'X', quantity: 3, since: hour(-2), released: hour(-7), due: hour(-1) };
    await forecast(model, { ...options, state: floor({ a, b: { machine: 'X' } }) });
    expect(seen.find(({ id }) => id === 'a')).toEqual({
      ...{ id: 'a', product: 'A', step: 'S1', machine: 'X', quantity: 3 },
      ...{ waited: 2, age: 7, dueIn: -1, duration: 5, setup: 0.5, workLeft: 9, stepsLeft: 2 },
    });
    expect(seen.find(({ id }) => id === undefined)).toMatchObject({ dueIn: Infinity, setup: 0, waited: 4.5 });
  });

  test('a scenario can name one', async () => {
    registerRule('longest', (job) => -job.duration);
    const scenarios = [{ changes: [{ type: 'dispatch', rule: 'longest' }] }];
    const result = await compare(modelWith('fifo'), { ...options, workers: 2, scenarios });
    expect(result.scenarios[0].differences.jobs.map(({ remaining }) => remaining.mean)).toEqual([6, 3, -3]);
  });

  test.each([NaN, undefined, '1', null, true])(
    'a rank of %s is refused, and the next run is sound',
    async (rank) => {
      const error = await under(() => rank).catch((error) => error);
      expect(error).toBeInstanceOf(InputError);
      expect(error.message).toMatch(/"mine" gave .* must give a number/);
      expect(finishes(await under(() => 0))).toEqual([1, 3, 7]);
    },
  );

  test('a wrong name or function is refused', async () => {
    expect(() => registerRule('edd', () => 0)).toThrow(/built in/);
    expect(() => registerRule('mine', 5)).toThrow(InputError);
    await expect(forecast(modelWith('nobody'), options)).rejects.toThrow(/registerRule/);
  });
});

describe('in a project of its own', () => {
  const folder = mkdtempSync(join(tmpdir(), 'shoptwin-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(process.cwd(), join(folder, 'node_modules/shoptwin'), 'junction');
  // `where` ranks the other way round on the main thread, so that a result shows who ran it.
  const files = {
    'rules.mjs': `
      import { isMainThread } from 'node:worker_threads';
      import { registerRule } from 'shoptwin/worker';
      registerRule('where', (job) => (isMainThread ? job.duration : -job.duration));
      registerRule('wordy', () => 'first');
      registerRule('broken', () => { throw new Error('no such table'); });`,
    'no-entry.mjs': `import { registerRule } from 'shoptwin'; registerRule('where', (job) => -job.duration);`,
    'model.json': JSON.stringify(modelWith('where')),
    'state.json': JSON.stringify(state),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const node = (...args) =>
    spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8', timeout: 60_000 });

  function program(url, rule, workers = 2) {
    const { stdout, stderr, status } = node(
      '--input-type=module',
      '-e',
      `
      import { forecast, InputError, setWorkerUrl } from 'shoptwin';
      import './rules.mjs';
      ${url ? `setWorkerUrl(${url});` : ''}
      const result = await forecast(${JSON.stringify(modelWith(rule))}, ${JSON.stringify({ ...options, workers })})
        .then(${finishes}, (error) => [error instanceof InputError, error.message]);
      console.log(JSON.stringify(result));`,
    );
    expect([status, stderr]).toEqual([0, '']);
    return JSON.parse(stdout);
  }
  const entry = `new URL('./rules.mjs', import.meta.url)`;

  test.each([
    ['workers run an entry', entry, 2, [7, 6, 4]],
    ['workers run an entry whose URL is text', `import.meta.resolve('./rules.mjs')`, 2, [7, 6, 4]],
    ['with no workers the calling thread runs it', entry, 0, [1, 3, 7]],
    ['so it does when the workers lack the rule', '', 2, [1, 3, 7]],
    ['and when the entry is missing', `new URL('./gone.mjs', import.meta.url)`, 2, [1, 3, 7]],
  ])('%s', (_, url, workers, expected) => {
    expect(program(url, 'where', workers)).toEqual(expected);
  });

  test('a fault in a worker reaches the caller, and the process ends', () => {
    expect(program(entry, 'wordy')).toEqual([true, expect.stringContaining('"wordy" gave "first"')]);
    expect(program(entry, 'broken')[1]).toContain('no such table');
  });

  const flags = 'forecast model.json --state state.json --horizon 10 --replications 8 --workers 2 --json';
  const command = (...more) => node('node_modules/shoptwin/dist/cli.js', ...flags.split(' '), ...more);

  test.each(['rules.mjs', 'no-entry.mjs'])('the command takes --rules %s', (file) => {
    expect(finishes(JSON.parse(command('--rules', file).stdout))).toEqual([7, 6, 4]);
  });

  test('the command says which rules it lacks', () => {
    expect(command()).toMatchObject({ status: 1, stderr: expect.stringContaining('"where" is not known') });
    expect(command('--rules', 'gone.mjs')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Cannot load the rules gone.mjs'),
    });
  });
});
