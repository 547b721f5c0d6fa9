import { forecast, plan } from 'shoptwin';
import { expect, test } from 'vitest';
import { randomLine } from '../random-lines.js';
import { example } from '../shops.js';

const SHIFT = { horizon: 28_800, warmup: 3600, workers: 0 };
const SMALL = { stations: 7, processes: 3, robots: 3 };
const allocated = ({ lines: [line], ...rest }, allocation) => ({ ...rest, lines: [{ ...line, allocation }] });

test('auto finds and proves what exhaustive does, in a fraction of the simulations', async () => {
  let simulations = 0;
  for (let seed = 1; seed <= 8; seed++) {
    const model = randomLine(seed, SMALL);
    const [auto, exhaustive] = [
      await plan(model, SHIFT),
      await plan(model, { ...SHIFT, method: 'exhaustive' }),
    ];
    expect([auto.output.mean, auto.gap, exhaustive.gap, exhaustive.evaluations]).toEqual([
      exhaustive.output.mean,
      0,
      0,
      15 * 15,
    ]);
    expect(
      (await forecast(allocated(model, auto.allocation), { ...SHIFT, replications: 1 })).completed,
    ).toEqual(auto.output);
    simulations += auto.evaluations;
  }
  expect(simulations).toBeLessThan((8 * 225) / 4);
});

test('on a large line auto beats tabu in as many simulations, and says how far from its bound it is', async () => {
  const model = randomLine(1, { stations: 24, processes: 5, robots: 7 });
  const [auto, tabu] = await Promise.all(
    ['auto', 'tabu'].map((method) => plan(model, { ...SHIFT, method, evaluations: 80 })),
  );
  expect([auto.evaluations, tabu.evaluations]).toEqual([80, 80]);
  expect(auto.output.mean).toBeGreaterThan(tabu.output.mean);
  expect(auto.gap).toBeGreaterThan(0);
  expect(auto.output.mean * (1 + auto.gap)).toBeCloseTo(tabu.output.mean * (1 + tabu.gap));
});

test("tabu starts in proportion to the processes' times, and only ever raises its record", async () => {
  const model = randomLine(3, {
    products: [{ id: 'A', processes: [200, 500, 300].map((time, p) => ({ id: `P${p}`, time, swap: 30 })) }],
  });
  const first = await plan(model, { ...SHIFT, method: 'tabu', evaluations: 1 });
  expect(first.allocation).toEqual({ processes: [2, 5, 3], robots: [3, 3, 2, 2] });
  const { records, output } = await plan(model, { ...SHIFT, method: 'tabu' });
  const outputs = records.map((record) => record.output);
  expect(outputs).toEqual([...new Set(outputs)].sort((a, b) => a - b));
  expect([outputs[0], outputs.at(-1)]).toEqual([first.output.mean, output.mean]);
});

test("with random times the winner's interval holds its true mean, on any number of workers", async () => {
  const model = randomLine(2, SMALL);
  for (const process of model.lines[0].products[0].processes)
    process.time = { type: 'gamma', shape: 9, scale: process.time / 9 };
  const result = await plan(model, SHIFT);
  expect(await plan(model, { ...SHIFT, workers: 2 })).toEqual(result);
  const truth = await forecast(allocated(model, result.allocation), {
    ...SHIFT,
    replications: 600,
    seed: 99,
  });
  const [low, high] = result.output.ci95;
  expect(high).toBeGreaterThan(low);
  expect(Math.abs(truth.completed.mean - result.output.mean)).toBeLessThan(high - low);
  expect(result.output.mean).toBeGreaterThan(result.before.output.mean);
});

test('with random times it never says that its answer is proven', async () => {
  const model = randomLine(2, { stations: 4, processes: 2, robots: 1 });
  for (const process of model.lines[0].products[0].processes)
    process.time = { type: 'exponential', mean: process.time };
  for (const method of ['auto', 'exhaustive']) {
    const gaps = [];
    const { gap } = await plan(model, { ...SHIFT, method, onProgress: ({ gap }) => gaps.push(gap) });
    expect(Math.min(gap, ...gaps)).toBeGreaterThan(0);
  }
});

test('it stops at a target, reports progress, and can be cancelled', async () => {
  const model = randomLine(4);
  const whole = await plan(model, SHIFT);
  const target = (whole.before.output.mean + whole.output.mean) / 2;
  const early = await plan(model, { ...SHIFT, target });
  expect(early.output.mean).toBeGreaterThanOrEqual(target);
  expect(early.evaluations).toBeLessThan(whole.evaluations);

  const controller = new AbortController();
  const options = {
    ...SHIFT,
    method: 'exhaustive',
    signal: controller.signal,
    onProgress: () => controller.abort(),
  };
  await expect(plan(model, options)).rejects.toThrow(/abort/i);
});

test.each([
  [example, {}, 'there is nothing to plan'],
  [randomLine(1), { line: 'K' }, '"K" is not a line. Did you mean "L"?'],
  [randomLine(1, { stations: 40, processes: 8, robots: 12 }), { method: 'exhaustive' }, 'Use "auto"'],
])('what cannot be planned is refused', async (model, options, cause) => {
  await expect(plan(model, { ...SHIFT, ...options })).rejects.toThrow(cause);
});
