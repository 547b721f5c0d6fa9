/** Long runs against queueing theory. */
import { forecast } from 'shoptwin';
import { expect, test } from 'vitest';
import { example, exponential, shop } from '../shops.js';

const run = (model) => forecast(model, { warmup: 1000, horizon: 20_000, replications: 600 });

/**
 * Some thirty figures are checked, so each 95% interval is widened to 99.9%; one in twenty would miss otherwise.
 * The interval must also be narrow, or agreeing would mean nothing.
 */
function expectAgreement({ mean, ci95 }, truth) {
  const margin = (ci95[1] - mean) * (3.29 / 1.96);
  expect(Math.abs(mean - truth)).toBeLessThanOrEqual(margin);
  expect(margin / truth).toBeLessThan(0.015);
}

/** The mean wait in an M/M/c queue, by Erlang's C formula. */
function erlangWait(rate, mean, servers) {
  const load = rate * mean;
  let blocking = 1;
  for (let c = 1; c <= servers; c++) blocking = (load * blocking) / (c + load * blocking);
  const waits = blocking / (1 - (load / servers) * (1 - blocking));
  return (waits * mean) / (servers - load);
}

test('M/M/1', async () => {
  const result = await run(shop({ M: {} }, { A: [exponential(1), { M: exponential(0.8) }] }));
  expectAgreement(result.flowTime, 4);
  expectAgreement(result.waitingTime, 3.2);
  expectAgreement(result.responseTime, 4);
  expectAgreement(result.completed, 20_000);
  expectAgreement(result.machines[0].utilization, 0.8);
  // Its response is exponential, so a share of 1 / e is above the mean.
  expect(result.slowShare.mean).toBeCloseTo(1 / Math.E, 2);
  expect(result.warnings).toEqual([]);
});

test('about 95 in 100 intervals hold the truth', async () => {
  const model = shop({ M: {} }, { A: [exponential(1), { M: exponential(0.5) }] });
  let held = 0;
  for (let seed = 1; seed <= 400; seed++) {
    const { flowTime } = await forecast(model, {
      warmup: 50,
      horizon: 2000,
      replications: 10,
      seed,
      workers: 0,
    });
    held += flowTime.ci95[0] < 1 && flowTime.ci95[1] > 1;
  }
  expect(held / 400).toBeGreaterThan(0.91);
  expect(held / 400).toBeLessThan(0.98);
});

test.each([2, 5])('M/M/%d', async (servers) => {
  const mean = 0.8 * servers;
  const result = await run(shop({ M: { servers } }, { A: [exponential(1), { M: exponential(mean) }] }));
  expectAgreement(result.waitingTime, erlangWait(1, mean, servers));
  expectAgreement(result.machines[0].utilization, 0.8);
});

test.each([
  [0.7, 0],
  [{ type: 'uniform', min: 0.2, max: 1.2 }, 1 / 12],
  [{ type: 'triangular', min: 0.1, mode: 0.4, max: 1.6 }, 0.105],
  [{ type: 'lognormal', mean: 0.7, sd: 0.9 }, 0.81],
  [{ type: 'gamma', shape: 0.5, scale: 1.4 }, 0.98],
  [{ type: 'weibull', shape: 2, scale: 1.4 / Math.sqrt(Math.PI) }, 0.49 * (4 / Math.PI - 1)],
  [{ type: 'poisson', mean: 0.7 }, 0.7],
  [{ type: 'empirical', values: [0.2, 0.2, 1.7] }, 0.5],
])('M/G/1 with %j, by Pollaczek and Khinchine', async (service, variance) => {
  const { waitingTime } = await run(shop({ M: {} }, { A: [exponential(1), { M: service }] }));
  expectAgreement(waitingTime, (variance + 0.49) / (2 * 0.3));
});

test('a Jackson network with merging, splitting and re-entrant routes', async () => {
  const [X, Y, Z] = [{ X: exponential(0.5) }, { Y: exponential(1.5) }, { Z: exponential(0.9) }];
  const products = { A: [exponential(2), X, Y, X, Z], B: [exponential(4), Z, X, X], C: [exponential(2), Y] };
  const result = await run(shop({ X: {}, Y: { servers: 2 }, Z: {} }, products));
  const nodes = [
    [1.5, 0.5, 1],
    [1, 1.5, 2],
    [0.75, 0.9, 1],
  ];
  const inShop = nodes.reduce(
    (sum, [rate, mean, servers]) => sum + rate * (mean + erlangWait(rate, mean, servers)),
    0,
  );
  expectAgreement(result.flowTime, inShop / 1.25);
  expectAgreement(result.operations, 3.25 * 20_000);
  nodes.forEach(([rate, mean, servers], m) =>
    expectAgreement(result.machines[m].utilization, (rate * mean) / servers),
  );
});

test("two priorities, by Cobham's formula", async () => {
  const model = shop({ M: {} }, { A: [exponential(2), { M: 0.4 }], B: [exponential(2), { M: 1.2 }] });
  model.products[0].priority = 1;
  const residual = (0.5 * 0.4 ** 2 + 0.5 * 1.2 ** 2) / 2;
  expectAgreement((await run(model)).waitingTime, (residual / 0.8 + residual / (0.8 * 0.2)) / 2);
});

test('two stations with one waiting place, by their Markov chain', async () => {
  const model = shop(
    { X: {}, Y: { queueLimit: 1 } },
    { A: ['saturated', { X: exponential(1) }, { Y: exponential(1) }] },
  );
  expectAgreement((await run(model)).completed, 0.75 * 20_000);
});

test.each([1, 3])(
  'a saturated machine of %d servers works for its share of each cycle of failure',
  async (servers) => {
    const failures = { between: { type: 'weibull', shape: 1, scale: 12 }, repair: exponential(1) };
    const result = await run(shop({ M: { servers, failures } }, { A: ['saturated', { M: exponential(2) }] }));
    expectAgreement(result.machines[0].utilization, 12 / (12 + servers));
  },
);

test('the example shop agrees with the same shop in simjs', async () => {
  const { runSimjs } = await import('../../bench/simjs.js');
  const peer = runSimjs(example, { horizon: 240, replications: 600, seed: 1 });
  const result = await forecast(example, { horizon: 240, replications: 4000 });
  expect(Math.abs(result.completed.mean - peer.completed)).toBeLessThan(5);
  expect(Math.abs(result.flowTime.mean - peer.flowTime)).toBeLessThan(0.04);
});
