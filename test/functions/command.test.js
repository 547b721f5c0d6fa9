import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { forecast } from 'shoptwin';
import { afterAll, expect, test } from 'vitest';
import { example, exampleState, shop } from '../shops.js';

const folder = mkdtempSync(join(tmpdir(), 'shoptwin-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, content) {
  writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
  return join(folder, name);
}

const shoptwin = (...args) => spawnSync(process.execPath, ['dist/cli.js', ...args], { encoding: 'utf8' });

test('with no model it reports on the example', () => {
  const { status, stdout } = shoptwin('forecast');
  expect(status).toBe(0);
  for (const text of [
    'Precision machining shop',
    'Parts completed',
    'Busy days (of 8 h)',
    'Bottleneck: QD',
    ...exampleState.jobs.map(({ id }) => id),
  ]) {
    expect(stdout).toContain(text);
  }
});

test("--json prints the function's result", async () => {
  const flags =
    '--state examples/shop-state.json --horizon 50 --warmup 5 --replications 20 --seed -3 --workers 1 --json';
  const { stdout } = shoptwin('forecast', 'examples/shop.json', ...flags.split(' '));
  expect(JSON.parse(stdout)).toEqual(
    await forecast(example, { state: exampleState, horizon: 50, warmup: 5, replications: 20, seed: -3 }),
  );
});

test('warnings lead the report, and names cannot steer the terminal', () => {
  const model = { ...shop({ X: {} }, { A: [1, { X: 2 }] }), name: 'Mill\x1b[2J' };
  const { stdout } = shoptwin('forecast', file('overloaded.json', model), '--horizon', '10');
  expect(stdout).toMatch(/Warning: The shop is overloaded[^]*Parts completed/);
  expect(stdout).not.toContain('\x1b');
});

test.each([
  [['missing.json', '--horizon', '1'], 'Cannot read the model missing.json: there is no such file'],
  [[file('broken.json', '{\n"timeUnit": h}'), '--horizon', '1'], 'line 2, column 13: this is not valid JSON'],
  [[file('typo.json', { ...example, timeUnits: 'h' }), '--horizon', '1'], 'Did you mean "timeUnit"?'],
  [['examples/shop.json'], 'Give --horizon'],
  [['--horizon', '7,5'], 'Give a plain number'],
  [['--horizon', '1e12'], 'past the limit'],
  [['--horizn', '1'], 'Did you mean --horizon?'],
])('bad input %#: fails with its cause and no stack', (args, message) => {
  const { status, stdout, stderr } = shoptwin('forecast', ...args);
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/\n\s+at /);
});
