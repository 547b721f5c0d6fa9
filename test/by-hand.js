/** Builds and reads shops that are small enough to work by hand. Hour 0 is midnight before a Monday, in UTC. */
import { forecast, Simulation } from 'shoptwin';
import { expect } from 'vitest';
import { hour, hoursTo } from './shops.js';

/** `machines` and `products` map ids to settings. A product may be its route alone. Steps are S1, S2 and so on. */
export function plant(machines, products, more) {
  return {
    timeUnit: 'h',
    timeZone: 'UTC',
    machines: Object.entries(machines).map(([id, settings]) => ({ id, ...settings })),
    products: Object.entries(products).map(([id, product]) => {
      const { route, ...settings } = Array.isArray(product) ? { route: product } : product;
      return { id, ...settings, route: route.map((step, s) => ({ id: `S${s + 1}`, ...step })) };
    }),
    ...more,
  };
}

export const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri'];
export const weekdays = (id, start, end, more) => ({ id, shifts: [{ days: WEEKDAYS, start, end, ...more }] });
export const period = (from, to) => ({ from: hour(from), to: hour(to) });
export const planned = (released, more) => ({ released: hour(released), ...more });
export const on = (machine, status, since, more) => ({
  step: 'S1',
  machine,
  status,
  since: hour(since),
  ...more,
});

export const once = (model, state, options) =>
  forecast(model, { state, horizon: 1, replications: 1, workers: 0, ...options });

const rounded = (time) => Math.round(time * 1e6) / 1e6;
const nonZero = (times, factor = 1) =>
  Object.fromEntries(
    Object.entries(times)
      .map(([key, time]) => [key, rounded(time * factor)])
      .filter(([, time]) => time !== 0),
  );

/** The time that each job has left. */
export async function finishes(model, state) {
  const { jobs } = await once(model, state);
  return Object.fromEntries(jobs.map(({ id, remaining }) => [id, remaining && rounded(remaining.mean)]));
}

/** Where each job's time goes, with a machine's id for its queue. */
export async function breakdowns(model, state) {
  const { jobs } = await once(model, state);
  return Object.fromEntries(
    jobs.map(({ id, breakdown: { queues, ...times } }) => {
      const byMachine = Object.fromEntries(queues.map(({ machine, time }) => [machine, time]));
      return [id, nonZero({ ...times, ...byMachine, queue: 0 })];
    }),
  );
}

/** The first machine's `shares`, in hours. */
export async function hoursOf(model, state, horizon) {
  return nonZero((await once(model, state, { horizon })).machines[0].shares, horizon);
}

export function log(model, state, until, types) {
  return new Simulation(model, { state })
    .runUntil(until)
    .filter(({ type }) => types.includes(type))
    .map(({ at, type, job, machine, operator }) =>
      [hoursTo(at), type, job, machine, operator].filter((part) => part !== undefined).join(' '),
    );
}

/** The 95% interval is widened to 99.9%, as many are checked. It must be narrow, or agreeing would mean nothing. */
export function expectAgreement({ mean, ci95 }, truth) {
  const margin = (ci95[1] - mean) * (3.29 / 1.96);
  expect(Math.abs(mean - truth)).toBeLessThanOrEqual(margin);
  expect(margin / truth).toBeLessThan(0.02);
}
