import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fullShops, START } from '../../../../test/random-shops.js';
import { Twin } from '../twin/twin.js';
import { Simulation } from './simulation.js';
import { Timeline } from './timeline.js';

const HOUR = 3_600_000;
const hour = (h) => Date.parse(START) + h * HOUR;
const iso = (time) => new Date(time).toISOString();
const tick = (time) => ({ type: 'tick', at: iso(time) });
const line = {
  timeUnit: 'h',
  targets: {},
  machines: [{ id: 'M' }],
  products: [
    {
      id: 'A',
      quantity: 5,
      arrivals: { type: 'exponential', mean: 1 },
      route: [{ id: 'cut', on: { M: { type: 'exponential', mean: 0.5 } } }],
    },
  ],
};

/** As text, so that it cannot change afterwards. */
const knownBy = ({ state, history }) =>
  JSON.stringify([state, history.operations, history.failures, history.usualLeadTime(undefined)]);

/** Events as a poor feed sends them: some lost, some late, some twice, and with scrap that is told afterwards. */
function garbled(events, dice) {
  const sent = events.flatMap((event, e) => {
    const roll = dice[e % dice.length];
    const { at, job, machine } = event;
    if (roll === 0) return [];
    if (roll === 1) return [[e + 15, event]];
    if (roll === 2) return [e, e + 40].map((place) => [place, { ...event, id: e }]);
    if (roll === 3 && job)
      return [
        [e, event],
        [e + 60, { type: 'scrapped', at, job, quantity: 1 }],
      ];
    if (roll === 4 && machine)
      return [
        [e, event],
        [e, { type: 'signals', at, machine, values: { x: e } }],
      ];
    return [[e, event]];
  });
  return sent.sort(([a], [b]) => a - b).map(([, event]) => event);
}

describe('the past', () => {
  test('is what the live twin had then, by seeking or by playing, however poor the feed', () => {
    let checkpointed = 0;
    fc.assert(
      fc.property(fullShops, fc.array(fc.nat(14), { minLength: 53, maxLength: 53 }), (model, dice) => {
        const events = garbled(new Simulation(model, { state: { at: START } }).runUntil(2000, 1200), dice);
        const [live, unrecorded] = [1, 2].map(() => new Twin(model, { at: START }));
        const timeline = new Timeline(live);
        const seen = new Map();
        events.slice(0, 3000).forEach((event, e) => {
          const gap = Date.parse(event.at) - live.now;
          if (gap > 1 && seen.size < e / 300) {
            unrecorded.push(tick(live.now + 1));
            seen.set(live.now + 1, knownBy(unrecorded));
          }
          for (const twin of [live, unrecorded]) twin.push(event);
        });
        if (events.length > 2000) checkpointed++;

        const playing = timeline.seek(timeline.from);
        const { twin } = playing;
        for (const [instant, known] of seen) {
          if (instant > timeline.now) continue;
          playing.advance(instant);
          expect(knownBy(twin)).toBe(known);
          expect(knownBy(timeline.seek(instant).twin)).toBe(known);
        }
        expect(knownBy(live)).toBe(knownBy(unrecorded));
      }),
      { seed: Number(process.env.SEED ?? 1), numRuns: 25, endOnFailure: true },
    );
    expect(checkpointed).toBeGreaterThan(5);
  });

  test('does not know of what was corrected later', () => {
    const live = new Twin(line, { at: START });
    const cut = { job: 'J', step: 'cut', machine: 'M' };
    live.push([
      { type: 'released', at: START, job: 'J', product: 'A' },
      { type: 'started', at: START, ...cut },
      { type: 'finished', at: iso(hour(1)), ...cut },
    ]);
    const timeline = new Timeline(live);
    live.push([{ type: 'scrapped', at: iso(hour(3)), job: 'J', quantity: 2 }, tick(hour(5))]);
    const made = ({ state, history }) => [state.made.day, history.operations[0].scrapped];
    const twins = [4, 2, 4].map((h) => timeline.seek(hour(h)).twin);
    expect([...twins, live].map(made)).toEqual([
      [3, 2],
      [5, 0],
      [3, 2],
      [3, 2],
    ]);
  });

  test('is not changed by an event object that its sender uses again', () => {
    const live = new Twin(line);
    const timeline = new Timeline(live);
    const event = { type: 'signals', machine: 'M', values: {} };
    for (const x of [1, 2, 3]) {
      [event.at, event.values.x] = [iso(hour(x)), x];
      live.push(event);
    }
    expect(timeline.from).toBe(hour(1));
    expect(timeline.seek(hour(2.5)).twin.state.machines.M.signals).toEqual({ x: 2 });
  });

  test('is forgotten beyond the limit, and a playhead that is left behind jumps', () => {
    const live = new Twin(line, { at: START });
    const timeline = new Timeline(live, { events: 1500 });
    const playhead = timeline.seek(START);
    const { twin } = playhead;
    for (let h = 1; h <= 5000; h++) live.push(tick(hour(h)));
    expect(timeline.from).toBe(hour(3000));
    expect(timeline.seek(START).twin.now).toBe(hour(3000));
    playhead.advance(hour(1));
    expect([twin.now, playhead.twin.now]).toEqual([hour(0), hour(3000)]);
  });

  test('ends when the timeline is closed', () => {
    const live = new Twin(line, { at: START });
    const timeline = new Timeline(live, { events: 1 });
    timeline.close();
    for (let h = 1; h <= 2000; h++) live.push(tick(hour(h)));
    expect(timeline.from).toBe(hour(0));
  });
});

describe('the future', () => {
  const state = { at: START };

  test('is the seeded simulation, whatever the order of seeking, and leaves the live twin alone', () => {
    const live = new Twin(line, state);
    const before = knownBy(live);
    const timeline = new Timeline(live, { ahead: 1000, seed: 7 });
    const playing = timeline.seek(hour(1));
    for (const h of [30, 900, 5, 400]) {
      const expected = new Twin(line, state);
      expected.push(new Simulation(line, { state, seed: 7 }).runUntil(h));
      const { when, twin } = timeline.seek(hour(h));
      expect([when, knownBy(twin)]).toEqual(['future', knownBy(expected)]);
      expect(twin.model).toBe(live.model);
      playing.advance(hour(h));
    }
    expect(knownBy(playing.twin)).toBe(knownBy(timeline.seek(hour(900)).twin));
    expect(knownBy(live)).toBe(before);
  });

  test('holds still while the shop moves on, until the past is sought', () => {
    const live = new Twin(line, state);
    const timeline = new Timeline(live);
    const ids = () => timeline.seek(hour(2)).twin.state.jobs.map(({ id }) => id);
    ids();
    live.push({ type: 'released', at: iso(hour(2) - 1), job: 'Rush', product: 'A' });
    expect(ids()).not.toContain('Rush');
    timeline.seek(START);
    expect(ids()).toContain('Rush');
  });

  test('lasts a day by default, and ends early at the limit of events', () => {
    const live = new Twin(line, state);
    expect(new Timeline(live).seek(hour(99)).twin.now).toBe(hour(24));
    const timeline = new Timeline(live, { ahead: 8000, events: 100 });
    const { twin } = timeline.seek(hour(8000));
    expect(twin.now).toBe(timeline.to);
    expect(twin.now).toBeLessThan(hour(1000));
  });
});

test('bad input names its cause', () => {
  const live = new Twin(line);
  expect(() => new Timeline(live, { ahead: -1 })).toThrow('ahead: expected 0 or more');
  expect(() => new Timeline(live).seek('noon')).toThrow('expected an ISO 8601 instant');
  expect(() => new Timeline(live).seek(NaN)).toThrow('expected a number');
});
