import { Simulation, Twin } from '@shoptwin/core';
import { catalogueOf } from '@shoptwin/core/model/catalogue.js';
import { parseModel } from '@shoptwin/core/model/parse-model.js';
import { cross, range } from 'd3-array';
import { expect, test } from 'vitest';
import workshop from '../../../../examples/workshop.json' with { type: 'json' };
import { randomWorkshop, ring } from '../../../../test/workshops.js';
import { overlap } from '../floor/area.js';
import { Roads } from './roads.js';
import { Traffic } from './traffic.js';

const BODY = { width: 0.83, depth: 1.23 };
const START = Date.UTC(2027, 2, 1);
const second = (count) => new Date(START + 1000 * count).toISOString();
const apart = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);
const near = (...values) => values.map((value) => expect.closeTo(value));

function trafficOf(input) {
  const model = parseModel(input);
  const roads = new Roads(catalogueOf(model).network);
  const traffic = new Traffic(model, roads, Math.hypot(BODY.width, BODY.depth));
  return { roads, traffic, vehicles: traffic.trips.map(({ vehicle }) => vehicle) };
}

/** Calls back for each frame of a simulated run, which has a state every so many seconds. */
function watch(input, { beat, states, frames = 4, jump = false }, onFrame) {
  const scene = trafficOf(input);
  const start = { at: second(0) };
  const [simulation, twin] = [new Simulation(input, { state: start }), new Twin(input, start)];
  for (let s = 0; s < states; s++) {
    twin.push(simulation.runUntil(s * beat));
    scene.traffic.take(twin.state, jump || s === 0);
    for (let frame = 1; frame <= frames; frame++) {
      scene.traffic.place(START + 1000 * beat * (s - 1 + frame / frames), frame / frames);
      onFrame(scene);
    }
  }
}

function faultsOf({ roads, traffic: { trips }, vehicles }) {
  const faults = [];
  for (const [a, { spec, vehicle, began }] of trips.entries()) {
    const dot = { ...vehicle.spot, width: 0, depth: 0 };
    if (!vehicle.shown) faults.push(`${spec.id} is hidden`);
    if (!roads.stretches.some((one) => overlap(dot, { ...one, width: 1e-6, depth: one.depth + 1e-6 })))
      faults.push(`${spec.id} is off the roads`);
    if (vehicles.slice(0, a).some(({ spot }) => overlap({ ...spot, ...BODY }, { ...dot, ...BODY })))
      faults.push(`${spec.id} overlaps another`);
    const earlier = trips.filter((other) => other.vehicle.road === vehicle.road && other.began < began);
    if (earlier.some((other) => vehicle.left - other.vehicle.left < 2 - 1e-5))
      faults.push(`${spec.id} is not a gap behind`);
  }
  return faults;
}

test.each([
  ['slowly', { beat: 2, states: 500 }],
  ['at high speed', { beat: 45, states: 150 }],
  ['by seeks', { beat: 13, states: 300, frames: 1, jump: true }],
])('AGVs of random workshops that are played %s keep to the roads, in order and apart', (_, manner) => {
  let queued = 0;
  for (const seed of range(1, 31)) {
    const faults = new Set();
    watch(randomWorkshop(seed, seed % 3 > 0), manner, (scene) => {
      for (const fault of faultsOf(scene)) faults.add(fault);
      queued += scene.traffic.trips.filter(({ state, to }) => state.status === 'standing' && to > 0).length;
    });
    expect([...faults], `seed ${seed}`).toEqual([]);
  }
  expect(queued).toBeGreaterThan(100);
});

test('no AGV passes another on its road from one frame to the next', () => {
  let followed = 0;
  for (const seed of range(1, 31)) {
    let [before, passes] = [[], 0];
    watch(randomWorkshop(seed), { beat: 1, states: 600, frames: 2 }, ({ vehicles }) => {
      const now = vehicles.map(({ road, left }) => ({ road, left }));
      const stayed = [...before.keys()].filter((a) => before[a].road === now[a].road);
      for (const [a, b] of cross(stayed, stayed)) {
        if (now[a].road !== now[b].road || before[a].left >= before[b].left) continue;
        followed++;
        passes += +(now[a].left >= now[b].left);
      }
      before = now;
    });
    expect(passes, `seed ${seed}`).toBe(0);
  }
  expect(followed).toBeGreaterThan(1000);
});

test("the example's AGVs neither leap nor spin between states that are 4 s apart", () => {
  let [before, longest, sharpest] = [undefined, 0, 0];
  watch(workshop, { beat: 4, states: 2000, frames: 16 }, ({ vehicles }) => {
    const spots = vehicles.map(({ spot }) => ({ ...spot }));
    for (const [a, spot] of before?.entries() ?? []) {
      longest = Math.max(longest, apart(spot, spots[a]));
      sharpest = Math.max(sharpest, 1 - Math.cos(spot.angle - spots[a].angle));
    }
    before = spots;
  });
  // A frame takes them 0.2 m, and one that gave way at a corner makes up a little more.
  expect(longest).toSatisfy((metres) => metres > 0.199 && metres < 0.3);
  expect(sharpest).toBeLessThan(1 - Math.cos(Math.PI / 6));
});

/** A square of 10 m, driven anticlockwise from the origin. The model gives its first side 40 m. */
function square(agvs, more) {
  const corners = { raw: [0, 0], head: [10, 0], done: [10, 10], back: [0, 10] };
  const ids = Object.keys(corners);
  return ring({
    agvs,
    waypoints: Object.entries(corners).map(([id, [x, y]]) => ({ id, x, y })),
    paths: ids.map((from, w) => ({ from, to: ids[(w + 1) % 4], length: w === 0 ? 40 : undefined })),
    ...more,
  });
}

function placed(input, at, agvs) {
  const { traffic, vehicles } = trafficOf(input);
  traffic.take({ at: second(at), agvs, jobs: [] }, true);
  traffic.place(START + 1000 * at, 1);
  return vehicles;
}

const plan = (vehicles) => vehicles.map(({ spot }) => [spot.x, -spot.z]);
const driving = (since, waypoint = 'raw', toward = 'head') => ({
  status: 'driving',
  waypoint,
  toward,
  since: second(since),
});

test('an AGV has gone the share of a path that its length gives', () => {
  const [{ spot }] = placed(square(1), 10, { V0: driving(0) });
  expect([spot.x, spot.z, spot.angle]).toEqual(near(2.5, 0, Math.PI / 2));
});

test('those that are overdue queue behind the one that loads, in the order that they set off', () => {
  const agvs = { V0: driving(5), V1: { status: 'loading', waypoint: 'head' }, V2: driving(0) };
  const vehicles = placed(square(3, { fleet: { gap: 3 } }), 100, agvs);
  expect(plan(vehicles)).toEqual([near(4, 0), near(10, 0), near(7, 0)]);
});

test('those with no entry stand in line at their start, and on round the corner', () => {
  const vehicles = placed(square(4, { fleet: { gap: 4 } }), 0);
  expect(plan(vehicles)).toEqual([near(0, 0), near(0, 4), near(0, 8), near(2, 10)]);
});

test('with more AGVs than the roads hold, those on show do not touch', () => {
  const shown = placed(square(40, { fleet: { gap: 0 } }), 0).filter((vehicle) => vehicle.shown);
  expect(shown.length).toBeGreaterThan(10);
  for (const a of shown)
    for (const b of shown) if (a !== b) expect(apart(a.spot, b.spot)).toBeGreaterThan(1.48);
});

test('two that meet between the same waypoints keep to the right', () => {
  const input = square(2);
  input.paths.push({ from: 'head', to: 'raw', length: 40 });
  const vehicles = placed(input, 20, { V0: driving(0), V1: driving(0, 'head', 'raw') });
  expect(plan(vehicles)).toEqual([near(5, -0.9), near(5, 0.9)]);
});

test('a live AGV drives on between states, and rests at the end of its path', () => {
  const { traffic, vehicles } = trafficOf(square(1));
  traffic.take({ at: second(0), agvs: { V0: driving(0) }, jobs: [] }, true);
  const seen = [0, 20, 60, 61].map((time) => [traffic.place(START + 1000 * time, 1), vehicles[0].spot.x]);
  expect(seen).toEqual([
    [true, 0],
    [true, 5],
    [true, 10],
    [false, 10],
  ]);
  expect(traffic.isDriving).toBe(false);
});
