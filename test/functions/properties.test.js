/** On random shops with every feature, a forecast of one run must agree with what that run's events show. */
import fc from 'fast-check';
import { forecast, Simulation, Twin } from 'shoptwin';
import { describe, expect, test } from 'vitest';
import { Observer, SHARES } from '../observer.js';
import { fullShops, START } from '../random-shops.js';

const HORIZON = 40;
const sum = (items, valueOf = (item) => item) => items.reduce((total, item) => total + valueOf(item), 0);

/** Events are rounded to the millisecond, which is 0.0000003 h. */
const expectNear = (value, truth, what) => expect(value, what).toBeCloseTo(truth, 3);

const empty = (model) => ({ model, state: { at: START } });

/** A state does not say which blocked jobs share a server, so here a batch machine has one. */
function snapshot(shop, seed) {
  const model = { ...shop, machines: shop.machines.map((one) => (one.batch ? { ...one, servers: 1 } : one)) };
  const twin = new Twin(model, { at: START });
  twin.push(new Simulation(model, { state: twin.state, seed: seed + 1 }).runUntil(10 + (seed % 40) / 2));
  return { model, state: twin.state };
}

describe.each([
  ['an empty shop', empty],
  ['a snapshot', snapshot],
])('from %s', (_, begin) => {
  const holds = (check) => async () => {
    const property = fc.asyncProperty(
      fullShops,
      fc.nat(),
      fc.constantFrom(0, 6, 9.5),
      async (shop, seed, warmup) => {
        const { model, state } = begin(shop, seed);
        const options = { state, seed, warmup, horizon: HORIZON, cap: 200, replications: 1, workers: 0 };
        const simulation = new Simulation(model, { state, seed, replication: 0 });
        const seen = new Observer(model, state);
        const start = seen.now;
        const early = warmup > 0 ? simulation.runUntil(warmup) : [];
        seen.push(early);
        seen.openWindow();
        const piecesBefore = sum([...seen.jobs.values()], ({ pieces }) => pieces);
        const events = simulation.runUntil(warmup + HORIZON);
        seen.push(events);
        await check({
          model,
          state,
          options,
          start,
          early,
          events,
          piecesBefore,
          seen,
          result: await forecast(model, options),
        });
      },
    );
    await fc.assert(property, { numRuns: 80, seed: 1 });
  };

  test(
    "each machine's shares sum to one, and they and the operators' loads are what the events show",
    holds(({ model, seen, result }) => {
      model.machines.forEach(({ id, servers, batch }, m) => {
        const { shares, utilization } = result.machines[m];
        expect(sum(Object.values(shares))).toBeCloseTo(1, 9);
        expect(utilization.mean).toBeCloseTo(shares.processing + shares.setup, 9);
        // Events do not tell a batch that is filling from one that lacks an operator.
        const apart = SHARES.filter((share) => !batch || (share !== 'idle' && share !== 'operator'));
        for (const share of apart)
          expectNear(shares[share] * servers * HORIZON, seen.times[m][share], `${id} ${share}`);
      });
      for (const { id, utilization } of result.operators)
        expectNear(utilization.mean * HORIZON, seen.tending[id], id);
    }),
  );

  test(
    "Little's law holds exactly",
    holds(({ seen, result }) => {
      const inWindow = ({ released, end = seen.now }) => end - Math.max(released, seen.opened);
      const finished = seen.left.filter(({ pieces }) => pieces > 0);
      const others = [...seen.jobs.values(), ...seen.left.filter(({ pieces }) => pieces === 0)];
      const earlier = sum(finished, ({ released }) => Math.max(0, seen.opened - released));
      expect(result.flowTime === null).toBe(finished.length === 0);
      expectNear((result.flowTime?.mean ?? 0) * finished.length - earlier + sum(others, inWindow), seen.area);
    }),
  );

  test(
    'no job or piece is lost or doubled',
    holds(({ model, state, early, events, piecesBefore, seen, result }) => {
      const releases = events.filter(({ type }) => type === 'released');
      const released = sum(
        releases,
        ({ product }) => model.products.find(({ id }) => id === product).quantity,
      );
      const inShop = sum([...seen.jobs.values()], ({ pieces }) => pieces);
      expect(result.completed.mean + result.scrapped.mean + inShop).toBe(piecesBefore + released);
      expect(result.scrapped.mean).toBe(seen.scrapped);
      const twin = new Twin(model, state);
      twin.push([...early, ...events]);
      expect(twin.state.jobs.map(({ id }) => id).sort()).toEqual([...seen.jobs.keys()].sort());
    }),
  );

  test(
    'nothing starts on a machine that is stopped, or with an operator who is off shift',
    holds(({ seen }) => expect(seen.starts.filter(({ despite }) => despite)).toEqual([])),
  );

  if (begin === empty) return;

  test(
    'each known job ends when the events say, after the work that they show',
    holds(({ start, seen, result }) => {
      for (const { id, remaining, scrapped, breakdown } of result.jobs) {
        const job = seen.gone.get(id);
        if (job) expect(scrapped).toBe(+(job.pieces === 0));
        else expect(remaining?.mean ?? Infinity).toBeGreaterThan(seen.now - start);
        if (!job?.pieces) continue;
        expectNear(remaining.mean, job.end - start, id);
        expectNear(breakdown.processing + breakdown.setup, job.busy, id);
      }
    }),
  );

  test(
    "over several runs, each job's breakdown sums to its time left",
    holds(async ({ model, options }) => {
      const { jobs } = await forecast(model, { ...options, replications: 5 });
      for (const { id, remaining, breakdown } of jobs.filter((job) => job.remaining)) {
        const { queues, ...times } = breakdown;
        expect(sum(Object.values(times)), id).toBeCloseTo(remaining.mean, 6);
        expect(sum(queues, ({ time }) => time)).toBeCloseTo(times.queue, 6);
      }
    }),
  );
});
