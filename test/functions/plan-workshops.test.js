/** Planning a line that has orders, neighbours and AGVs. */
import { spawnSync } from 'node:child_process';
import { compare, forecast, plan } from 'shoptwin';
import { expect, test } from 'vitest';
import { randomLine } from '../random-lines.js';
import { randomWorkshop, ring } from '../workshops.js';

const SHIFT = { horizon: 14_400, warmup: 3600, workers: 0 };
const twoStep = (id, first, second) => ({
  id,
  processes: [first, second].map((time, p) => ({ id: `P${p}`, time, swap: 1, changeover: 30 })),
});

test('stations go to the process that the ordered product needs, and a short order is repeated', async () => {
  const products = [twoStep('A', 399, 99), twoStep('B', 99, 399)];
  const model = randomLine(1, { robots: 1, stationPitch: 0, trayTransfer: undefined, products });
  model.lines[0].stations = [1, 1, 1, 1, 1];
  const planFor = (product) => plan({ ...model, orders: [{ id: 'o', product, quantity: 3 }] }, SHIFT);
  const [a, b] = [await planFor('A'), await planFor('B')];
  expect([a.allocation.processes, b.allocation.processes]).toEqual([
    [4, 1],
    [1, 4],
  ]);
  expect(Math.abs(b.output.mean - SHIFT.horizon / 100)).toBeLessThanOrEqual(2);
});

test.each([1, 2, 3, 4, 5, 6])(
  'on workshop %i auto proves what exhaustive finds, and a forecast bears it out',
  async (seed) => {
    const model = randomWorkshop(seed);
    Object.assign(model.lines[0], { stations: [2, 1, 2, 2, 1, 2], robots: 2 });
    for (const order of model.orders) order.quantity *= 40;
    const options = { ...SHIFT, line: 'L1' };
    const { allocation, output, gap, loads } = await plan(model, options);
    expect([gap, output]).toEqual([0, (await plan(model, { ...options, method: 'exhaustive' })).output]);
    model.lines[0].allocation = allocation;
    const { lines, agvs } = await forecast(model, { ...SHIFT, replications: 1 });
    expect(lines[0].output).toEqual(output);
    expect(loads.agvs).toEqual(agvs.map(({ load }) => load.mean));
  },
);

const outputOf = async (model) => (await forecast(model, { ...SHIFT, replications: 1 })).lines[0].output.mean;

test('a line that its AGV holds back gets the fewest more that meet the target', async () => {
  const withFleet = (agvs) => ring({ agvs, time: 5, agv: { transfer: 6 }, buffer: { safetyStock: 20 } });
  const { cheapest, proven } = (await plan(withFleet(1), { ...SHIFT, target: 700 })).additions;
  const { added, cost, line, agvs } = cheapest;
  expect([cost, proven]).toEqual([40 * added.agvs, true]);
  expect(await outputOf({ ...withFleet(1), lines: [line], agvs })).toBeGreaterThanOrEqual(700);
  expect(await outputOf(withFleet(added.agvs))).toBeLessThan(700);
});

test('a line that runs dry between loads gets buffer places', async () => {
  const model = ring({
    time: 30,
    agvs: 2,
    agv: { capacity: 20, speed: 0.4 },
    buffer: { safetyStock: 1, finishedLimit: 20 },
  });
  const { cheapest } = (await plan(model, { ...SHIFT, target: 478 })).additions;
  expect([cheapest.added.bufferPlaces, cheapest.cost, cheapest.line.buffer.safetyStock]).toEqual([
    20, 40, 21,
  ]);
});

test("a scenario can add a machine at a line's station", async () => {
  const model = ring({ time: 100 });
  const scenarios = [{ name: 'Two', changes: [{ type: 'add-machine', like: 'L.S1a' }] }];
  const result = await compare(model, { ...SHIFT, replications: 2, scenarios });
  expect(result.scenarios[0].forecast.completed.mean / result.baseline.completed.mean).toBeCloseTo(2, 1);
});

test('the command plans a line of the example workshop', () => {
  const flags = 'dist/cli.js plan examples/workshop.json --line L2 --horizon 14400';
  const { stdout } = spawnSync(process.execPath, flags.split(' '), { encoding: 'utf8' });
  expect(stdout).toMatch(/Head robot +\d+% +\d+%\n *AGVs +\d+%/);
});
