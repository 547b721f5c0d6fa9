import fc from 'fast-check';
import { expect, test } from 'vitest';
import { randomWorkshop } from '../../../../test/workshops.js';
import { designOf } from '../model/parse-model.js';
import { forecast } from '../workers/forecast.js';
import { boundOf, ceilingOf } from './bound.js';
import { allAllocations, countAllocations } from './runs.js';
import { Shape } from './shape.js';
import { Workshop } from './workshop.js';

const seconds = (min, max) => fc.integer({ min, max });
const lines = fc.record({
  id: fc.constant('L'),
  stations: fc.array(seconds(1, 2), { minLength: 3, maxLength: 7 }),
  stationPitch: seconds(0, 3),
  robots: seconds(1, 3),
  robotSpeed: fc.constant(1),
  trayTransfer: fc.option(seconds(0, 90)),
  liftPlaces: seconds(0, 2),
  products: fc
    .array(fc.record({ time: seconds(1, 300), swap: seconds(0, 80), clean: seconds(0, 20) }), {
      minLength: 1,
      maxLength: 3,
    })
    .map((processes) => [
      { id: 'A', processes: processes.map((process, p) => ({ id: `P${p}`, ...process })) },
    ]),
});

test('no simulated output beats its bound, no bound beats the ceiling, and bounds are often nearly reached', async () => {
  let near = 0;
  await fc.assert(
    fc.asyncProperty(
      lines,
      fc.nat(),
      fc.constantFrom(50, 900, 20_000),
      seconds(0, 3000),
      async (line, pick, horizon, warmup) => {
        const shape = new Shape(designOf({ timeUnit: 's', lines: [line] }).lines[0], horizon);
        const all = allAllocations(shape);
        expect(all).toHaveLength(countAllocations(shape));
        const allocation = all[pick % all.length];
        const model = { timeUnit: 's', lines: [{ ...line, allocation }] };
        const { completed } = await forecast(model, { horizon, warmup, replications: 1, workers: 0 });
        const bound = boundOf(shape, allocation);
        expect(completed.mean).toBeLessThanOrEqual(bound);
        expect(bound).toBeLessThanOrEqual(ceilingOf(shape));
        near += +(completed.mean >= 0.95 * bound);
      },
    ),
    { seed: 1, numRuns: 400 },
  );
  expect(near).toBeGreaterThan(40);
});

test('nor does it on a workshop with several products, a head robot and AGVs', async () => {
  let limited = 0;
  for (let seed = 1; seed <= 60; seed++) {
    const given = randomWorkshop(seed);
    if (seed % 2 === 0) given.agvs = [{ ...given.agvs[0], capacity: 2, speed: 0.5 }];
    if (seed % 4 === 0) [given.lines, given.orders] = [[given.lines[0]], []];
    if (seed % 5 === 0) given.lines[0].headRobot = 90;
    const design = designOf(given);
    const span = { horizon: [300, 5000, 30_000][seed % 3], warmup: 700 * (seed % 7) };
    const workshop = new Workshop(design, { line: design.lines[0], agvs: design.agvs }, span);
    const all = allAllocations(workshop.shape);
    const allocation = all[(997 * seed) % all.length];
    const options = { ...span, cap: span.warmup + span.horizon, replications: 1, workers: 0 };
    const [{ output }] = (await forecast(workshop.modelWith(allocation), options)).lines;
    expect(output.mean).toBeLessThanOrEqual(boundOf(workshop.shape, allocation));
    limited += +(output.mean > 0.8 * workshop.shape.limit);
  }
  expect(limited).toBeGreaterThan(2);
});
