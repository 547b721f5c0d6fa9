import { spawnSync } from 'node:child_process';
import { forecast, plan } from 'shoptwin';
import { expect, test } from 'vitest';
import { randomLine } from '../random-lines.js';

const SHIFT = { horizon: 14_400, warmup: 3600, workers: 0 };
const SMALL = { stations: 4, processes: 2, robots: 2 };
const COSTS = { machine: 100, station: 20, robot: 60, liftPlace: 70 };
const withLine = (line) => ({ timeUnit: 's', lines: [line] });

/** Every line that costs less than `limit` more, made one addition at a time. */
function cheaperLines(line, limit, found = new Map()) {
  if (limit <= 0) return found;
  const { stations, robots, liftPlaces = 0 } = line;
  found.set(`${stations} ${robots} ${liftPlaces}`, line);
  const go = (change, cost) => cheaperLines({ ...line, ...change }, limit - cost, found);
  stations.forEach((machines, s) => machines === 1 && go({ stations: stations.with(s, 2) }, COSTS.machine));
  go({ stations: [...stations, 1] }, COSTS.station + COSTS.machine);
  if (robots < stations.length) go({ robots: robots + 1 }, COSTS.robot);
  if (liftPlaces < 3) go({ liftPlaces: liftPlaces + 1 }, COSTS.liftPlace);
  return found;
}

test.each([1, 2, 3, 4])(
  'on line %i the additions meet the target, and brute force finds none cheaper',
  async (seed) => {
    const model = randomLine(seed, SMALL);
    const target = 1.2 * (await plan(model, SHIFT)).output.mean;
    const { output, additions } = await plan(model, { ...SHIFT, target, costs: COSTS });
    const { cheapest, proven, curve } = additions;
    expect(proven).toBe(true);
    const { completed } = await forecast(withLine(cheapest.line), { ...SHIFT, replications: 1 });
    expect(completed).toEqual(cheapest.output);
    expect(completed.mean).toBeGreaterThanOrEqual(target);
    for (const line of cheaperLines(model.lines[0], cheapest.cost).values()) {
      const best = await plan(withLine(line), { ...SHIFT, method: 'exhaustive' });
      expect(best.output.mean).toBeLessThan(target);
    }

    expect([curve[0].cost, curve[0].output, curve.at(-1)]).toEqual([0, output, cheapest]);
    for (const values of [curve.map(({ cost }) => cost), curve.map(({ output }) => output.mean)])
      expect(values).toEqual([...new Set(values)].sort((a, b) => a - b));
  },
);

test('a line that its robot holds back gets a robot, at the given cost', async () => {
  const processes = [{ id: 'P', time: 10, swap: 100 }];
  const model = randomLine(1, {
    stations: 2,
    robots: 1,
    trayTransfer: undefined,
    products: [{ id: 'A', processes }],
  });
  const { cheapest } = (await plan(model, { ...SHIFT, target: 200, costs: { robot: 7 } })).additions;
  expect([cheapest.added, cheapest.cost]).toEqual([
    { secondMachines: [], stations: [], robots: 1, liftPlaces: 0, bufferPlaces: 0, agvs: 0 },
    7,
  ]);
});

test('a target out of reach ends at the budget with a curve, and one that is met needs nothing', async () => {
  const model = randomLine(1, SMALL);
  const { additions } = await plan(model, { ...SHIFT, target: 1e6, extraEvaluations: 150 });
  expect(additions).toMatchObject({ cheapest: undefined, proven: false, evaluations: 150 });
  expect(additions.curve.length).toBeGreaterThan(2);
  for (const options of [{ target: 1 }, { target: 1e6, extraEvaluations: 0 }])
    expect(await plan(model, { ...SHIFT, ...options })).not.toHaveProperty('additions');
});

test('with random times the answer is confirmed on more runs, and is not called proven', async () => {
  const model = randomLine(2, SMALL);
  for (const process of model.lines[0].products[0].processes)
    process.time = { type: 'gamma', shape: 9, scale: process.time / 9 };
  const target = 1.1 * (await plan(model, SHIFT)).output.mean;
  const { cheapest, proven } = (await plan(model, { ...SHIFT, target, extraEvaluations: 200 })).additions;
  const truth = await forecast(withLine(cheapest.line), { ...SHIFT, replications: 200, seed: 99 });
  expect(proven).toBe(false);
  expect(truth.completed.mean).toBeGreaterThan(0.99 * target);
});

test('the command prints the curve at the given costs, and names a cost that it does not know', () => {
  const run = (costs) =>
    spawnSync(
      process.execPath,
      `dist/cli.js plan examples/line.json --horizon 14400 --target 238 --workers 0 --costs ${costs}`.split(
        ' ',
      ),
      { encoding: 'utf8' },
    );
  expect(run('machine=777,station=1000,robot=5000,liftPlace=5000').stdout).toMatch(
    /777 +\d+ +a second machine at S\d/,
  );
  expect(run('robots=5').stderr).toContain('Did you mean "robot"?');
  expect(run('robot').stderr).toContain('Give names and costs');
});
