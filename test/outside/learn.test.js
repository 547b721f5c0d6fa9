/** Learning from real and published logs. The data is in ../shared, whose README gives its sources. */
import { readFileSync } from 'node:fs';
import { backtest, learn } from 'shoptwin';
import { expect, test } from 'vitest';

const log = (name) =>
  new File([readFileSync(new URL(`../../../shared/data/logs/${name}`, import.meta.url))], name);

test('six stations in series are recovered, with their means and buffers', async () => {
  const { model } = await learn(log('six-station-line.csv'));
  const [{ route }] = model.products;
  expect(route.map(({ on }) => Object.keys(on).join())).toEqual([...'123456']);
  expect(route.flatMap(({ rework, branches }) => rework ?? branches ?? [])).toEqual([]);
  for (const { id, on } of route) expect(on[id]).toEqual({ type: 'exponential', mean: expect.closeTo(1, 1) });
  // The log has no releases, so it does not show when the first station had work and stalled.
  expect(model.machines.slice(2).map(({ queueLimit }) => queueLimit)).toEqual([10, 10, 10, 10]);
});

test("the Production log's open cases and baseline are as published", async () => {
  const { cuts, timeUnit } = await backtest(log('Production_Data.csv'), {
    cuts: [0.6, 0.7, 0.8],
    replications: 1,
  });
  expect(timeUnit).toBe('d');
  expect(cuts.map(({ jobs }) => jobs)).toEqual([54, 53, 60]);
  // Rows that are exact duplicates count once here, which moves the baseline a little.
  expect(cuts.map(({ baselineError }) => baselineError)).toEqual(
    [14.28, 10.08, 5.69].map((days) => expect.closeTo(days, 1)),
  );
});

test('its forecasts beat the baseline by a fifth, and 70 to 90 in 100 are in range', async () => {
  const { error, baselineError, coverage } = await backtest(log('Production_Data.csv'));
  expect(error).toBeLessThan(0.8 * baselineError);
  expect(coverage).toBeGreaterThan(0.7);
  expect(coverage).toBeLessThan(0.9);
});
