import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { backtest, learn } from 'shoptwin';
import { afterAll, expect, test } from 'vitest';
import { csvFile, operationsOf } from '../logs.js';
import { example, hour } from '../shops.js';

const folder = mkdtempSync(join(tmpdir(), 'shoptwin-'));
afterAll(() => rmSync(folder, { recursive: true }));

const shoptwin = (...args) => spawnSync(process.execPath, ['dist/cli.js', ...args], { encoding: 'utf8' });
const saved = (...path) => JSON.parse(readFileSync(join(folder, ...path), 'utf8'));

function write(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const file = csvFile(operationsOf(example, 60));
const text = await file.text();
const log = write('log.csv', text);

test('learn says what it took, and writes what forecast reads', async () => {
  const out = join(folder, 'new', 'twin');
  const { status, stdout } = shoptwin('learn', log, '--at', hour(50), '--zone', 'Asia/Tokyo', '--out', out);
  expect(status).toBe(0);
  expect(stdout).toMatch(/activity +operation/);
  expect(stdout).toContain(example.products[0].route.map(({ id }) => id).join(' → '));
  const { model, state } = await learn(file, { at: hour(50), zone: 'Asia/Tokyo' });
  expect([saved('new', 'twin', 'model.json'), saved('new', 'twin', 'state.json')]).toEqual([model, state]);

  const flags = ['--state', join(out, 'state.json'), '--horizon', '8', '--replications', '5', '--json'];
  const { jobs } = JSON.parse(shoptwin('forecast', join(out, 'model.json'), ...flags).stdout);
  expect(jobs.map(({ id }) => id)).toEqual(state.jobs.map(({ id }) => id));
  expect(jobs.length).toBeGreaterThan(5);
});

test("backtest prints the function's result, or a report of it", async () => {
  const flags = ['--cuts', '0.6,0.8', '--replications', '20', '--seed', '4'];
  const result = await backtest(file, { cuts: [0.6, 0.8], replications: 20, seed: 4 });
  expect(JSON.parse(shoptwin('backtest', log, ...flags, '--json').stdout)).toEqual(result);
  expect(shoptwin('backtest', log, ...flags).stdout).toMatch(
    new RegExp(`All +${result.jobs} .* ${Math.round(100 * result.coverage)}%`),
  );
});

test('--column names a column that is not recognised', () => {
  const odd = write('odd.csv', text.replace('job', 'ticket'));
  const out = ['--out', join(folder, 'odd'), '--json'];
  expect(shoptwin('learn', odd, ...out).stderr).toContain('--column job=');
  const { log } = JSON.parse(shoptwin('learn', odd, '--column', 'job=ticket', ...out).stdout);
  expect(log.columns.job).toBe('ticket');
});

test.each([
  [
    'times that a spreadsheet cut short',
    text.replace(/\d{4}-\d\d-\d\dT\d\d:([\d:]+\.\d)\d\dZ/g, '$1'),
    [],
    /row 2.*spreadsheet/is,
  ],
  ['an instant before the log', text, ['--at', hour(-5)], /no operation had finished/],
  ['a job that is not in it', text, ['--open', 'nobody'], /"nobody" is not a job/],
])('learn refuses %s, and writes nothing', (_, content, flags, cause) => {
  const { status, stderr } = shoptwin(
    'learn',
    write('bad.csv', content),
    ...flags,
    '--out',
    join(folder, 'bad'),
  );
  expect([status, existsSync(join(folder, 'bad'))]).toEqual([1, false]);
  expect(stderr).toMatch(cause);
  expect(stderr).not.toMatch(/\n\s+at /);
});

test("learn leaves another program's model.json alone", () => {
  mkdirSync(join(folder, 'taken'));
  write('taken/model.json', '{ "weights": [1, 2] }');
  expect(shoptwin('learn', log, '--out', join(folder, 'taken')).status).toBe(1);
  expect(saved('taken', 'model.json')).toEqual({ weights: [1, 2] });
});
