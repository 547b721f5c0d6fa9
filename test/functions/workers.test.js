import { execFileSync } from 'node:child_process';
import { forecast, Simulation } from 'shoptwin';
import { expect, test } from 'vitest';
// eslint-disable-next-line shoptwin/layers -- this holds the build to its source
import { forecast as fromSource } from '../../packages/core/src/index.ts';
import { everything } from '../everything.js';
import { example, exampleState } from '../shops.js';

const options = { state: exampleState, horizon: 60, replications: 101, seed: 9 };
const endless = { horizon: 1e7, replications: 50 };

test('any number of workers gives the same bits, as does the source before it is inlined', async () => {
  const expected = await fromSource(everything, { ...options, workers: 0 });
  for (const workers of [0, 1, 2, 3, undefined])
    expect(await forecast(everything, { ...options, workers })).toEqual(expected);
  expect((await forecast(everything, { ...options, seed: 10 })).flowTime).not.toEqual(expected.flowTime);
});

test.each([0, 2])(
  'forecasts that share a thread do not disturb each other, with %d workers',
  async (workers) => {
    const jobs = [
      [example, { horizon: 30_000, replications: 4, workers }],
      [everything, { ...options, horizon: 20_000, replications: 4, workers }],
    ];
    const apart = [await forecast(...jobs[0]), await forecast(...jobs[1])];
    const simulation = new Simulation(example);
    const timer = setInterval(() => simulation.runUntil(simulation.time + 5), 1);
    expect(await Promise.all(jobs.map((job) => forecast(...job)))).toEqual(apart);
    clearInterval(timer);
  },
);

test.each([0, 2])('progress rises to the total, with %d workers', async (workers) => {
  const seen = [];
  await forecast(example, {
    horizon: 240,
    replications: 300,
    workers,
    onProgress: (progress) => seen.push(progress),
  });
  expect(seen.length).toBeGreaterThan(3);
  expect(seen.every(({ done }, i) => i === 0 || done > seen[i - 1].done)).toBe(true);
  expect(seen.at(-1)).toEqual({ done: 300, total: 300 });
});

test.each([0, 2])(
  'a signal stops a run in the middle of a replication, and frees the %d workers',
  async (workers) => {
    await expect(
      forecast(example, { ...endless, workers, signal: AbortSignal.timeout(100) }),
    ).rejects.toMatchObject({ name: 'TimeoutError' });
    await expect(
      forecast(example, { ...endless, workers, signal: AbortSignal.abort() }),
    ).rejects.toMatchObject({ name: 'AbortError' });
    expect((await forecast(example, { ...options, workers })).jobs).toHaveLength(22);
  },
);

test('the inputs are left as they were, and may change once the call is made', async () => {
  const model = structuredClone(example);
  const result = forecast(model, options);
  expect(model).toEqual(example);
  model.products.length = 0;
  expect(await result).toEqual(await forecast(example, options));
});

test('the pool keeps a process alive while it works, and no longer, even after a cancelled run', () => {
  const program = `
    import { forecast } from 'shoptwin';
    import { example } from './test/shops.js';
    console.log((await forecast(example, { horizon: 24 })).replications);
    await forecast(example, { ...${JSON.stringify(endless)}, signal: AbortSignal.timeout(50) }).catch(({ name }) => console.log(name));
    console.log(process.report.getReport().workers.length > 0);`;
  expect(
    execFileSync(process.execPath, ['--input-type=module', '-e', program], {
      encoding: 'utf8',
      timeout: 60_000,
    }),
  ).toBe('1000\nTimeoutError\ntrue\n');
});

test('ten million jobs run in a heap far too small to keep them', () => {
  const program = `
    import { forecast } from 'shoptwin';
    import { example } from './test/shops.js';
    const { completed } = await forecast(example, { horizon: 2e6, replications: 1, workers: 0 });
    console.log(JSON.stringify([completed.mean, process.memoryUsage().arrayBuffers]));`;
  const [jobs, buffers] = JSON.parse(
    execFileSync(process.execPath, ['--max-old-space-size=24', '--input-type=module', '-e', program]),
  );
  expect(jobs).toBeGreaterThan(9.9e6);
  expect(buffers).toBeLessThan(24e6);
});
