import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { forecast } from 'shoptwin';
import { afterAll, expect, test } from 'vitest';
import { example, exampleState, floor, hour, shop } from '../shops.js';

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
    'Bottleneck, by longest queue: QD',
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

// Left alone, a finishes after 13 h, and b after 24, which is an hour late.
const line = [
  file('line.json', { ...shop({ X: {}, Y: {} }, { A: [null, { X: 11 }, { Y: 2 }] }), targets: { week: 3 } }),
  ...['--state', file('floor.json', floor({ a: {}, b: { due: hour(23) } }, { made: { day: 1, week: 1 } }))],
  ...['--horizon', '50', '--workers', '0'],
];
const scenarios = (...changes) => [
  '--scenarios',
  file(`${changes[0].type}.json`, [{ name: 'Plan B', changes }]),
];

test('--scenarios sets each against the shop as it is', () => {
  const rush = { type: 'rush-order', product: 'A', id: 'R', released: hour(30), due: hour(40) };
  const { stdout } = shoptwin(
    'forecast',
    ...line,
    ...scenarios({ type: 'speed', machine: 'X', factor: 2 }, rush),
  );
  expect(stdout).toContain('What if: Plan B');
  expect(stdout).toMatch(/Current jobs done in \(h\) +24[.0]* +13[.0]* +[-−]11.* better/);
  expect(stdout).toMatch(/\nb +0% +100%/);
  expect(stdout).toMatch(/R finishes .*13:30.*on time in 100%/);
});

test('--bottleneck names the machine that helps most, by the measure given', () => {
  expect(shoptwin('forecast', ...line, '--bottleneck').stdout).toMatch(/done in \(h\), .*: X helps most\n/);
  expect(JSON.parse(shoptwin('forecast', ...line, '--measure', 'lateJobs', '--json').stdout)).toMatchObject({
    measure: 'lateJobs',
    machines: [
      { id: 'X', difference: { mean: -1 } },
      { id: 'Y', difference: { mean: 0 } },
    ],
  });
});

test('--precision and --schedule reach the forecast, and the report shows targets', () => {
  const flags = ['forecast', ...line, '--precision', '0.01', '--schedule'];
  expect(JSON.parse(shoptwin(...flags, '--json').stdout)).toMatchObject({
    precision: { asked: 0.01, reached: 0 },
    jobs: [{}, { steps: [{ start: { mean: 11 } }, { start: { mean: 22 } }] }],
  });
  expect(shoptwin(...flags).stdout).toMatch(/This week .* 1[.0]* +3[.0]* +3[.0]* to 3[.0]* +3[.0]* +100%/);
});

test.each([
  [['missing.json', '--horizon', '1'], 'Cannot read the model missing.json: there is no such file'],
  [[file('broken.json', '{\n"timeUnit": h}'), '--horizon', '1'], 'line 2, column 13: this is not valid JSON'],
  [[file('typo.json', { ...example, timeUnits: 'h' }), '--horizon', '1'], 'Did you mean "timeUnit"?'],
  [['examples/shop.json'], 'Give --horizon'],
  [['--horizon', '7,5'], 'Give a plain number'],
  [['--horizon', '1e12'], 'past the limit'],
  [['--horizn', '1'], 'Did you mean --horizon?'],
  [['--scenarios', 'missing.json'], 'Cannot read the scenarios missing.json'],
  [scenarios({ type: 'down', machine: 'Nope', duration: 1 }), '[0].changes[0].machine'],
  [['--bottleneck', '--scenarios', 'any.json'], 'cannot be used with'],
  [['--measure', 'flowtime'], 'flowTime'],
  [['--precision', '5'], 'precision'],
])('bad input %#: fails with its cause and no stack', (args, message) => {
  const { status, stdout, stderr } = shoptwin('forecast', ...args);
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/\n\s+at /);
});
