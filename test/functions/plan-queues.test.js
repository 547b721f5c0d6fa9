import { spawnSync } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { planQueues } from 'shoptwin';
import { expect, test } from 'vitest';
import { example, exponential, shop } from '../shops.js';

const RUNS = { horizon: 2000, warmup: 100, replications: 5, workers: 0 };
const serial = (...times) =>
  shop(Object.fromEntries(times.map((_, m) => [`M${m}`, {}])), {
    A: ['saturated', ...times.map((time, m) => ({ [`M${m}`]: time }))],
  });

test('the places go between the machines that vary, and give what the birth-death chain does', async () => {
  const { queueLimits, output } = await planQueues(serial(exponential(1), exponential(1), 1e-6, 1e-6), {
    ...RUNS,
    places: 6,
  });
  expect(queueLimits).toEqual({ M1: 6, M2: 0, M3: 0 });
  expect(output.mean / RUNS.horizon).toBeCloseTo(8 / 9, 1);
});

test('it keeps to its budget, and takes a line with no places to share', async () => {
  const model = serial(exponential(1), exponential(1), exponential(1));
  expect((await planQueues(model, { ...RUNS, places: 20, evaluations: 2 })).evaluations).toBe(2);
  expect((await planQueues(model, { ...RUNS, places: 0 })).queueLimits).toEqual({ M1: 0, M2: 0 });
});

test.each([
  [example, { places: 3 }, 'a serial line has one product'],
  [serial(1), { places: 3 }, 'two steps or more'],
  [serial(1, 1), {}, 'places: this key is required'],
])('what is no serial line, or has no total, is refused', async (model, options, cause) => {
  await expect(planQueues(model, { ...RUNS, ...options })).rejects.toThrow(cause);
});

test('the command shares out --places', () => {
  const path = join(mkdtempSync(join(tmpdir(), 'shoptwin-')), 'serial.json');
  writeFileSync(path, JSON.stringify(serial(exponential(1), exponential(1), 1e-6)));
  const flags = ['dist/cli.js', 'plan', path, '--places', '4', '--horizon', '2000'];
  expect(spawnSync(process.execPath, flags, { encoding: 'utf8' }).stdout).toMatch(/M1 +4\nM2 +0/);
});
