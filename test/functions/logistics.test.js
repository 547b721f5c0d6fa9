/** Orders, changeovers, line buffers and AGVs: against closed forms, and laws that hold on any workshop. */
import { readFileSync } from 'node:fs';
import { forecast, parseModel, parseState, Simulation, Twin } from 'shoptwin';
import { describe, expect, test } from 'vitest';
import { hour } from '../shops.js';
import { randomWorkshop, ring } from '../workshops.js';

const START = { at: hour(0) };
const ONCE = { replications: 1, workers: 0 };
const LONG = { ...ONCE, horizon: 200_000, warmup: 20_000 };
const SEEDS = Array.from({ length: 40 }, (_, seed) => seed + 1);
const seconds = (at) => (Date.parse(at) - Date.parse(START.at)) / 1000;
const after = (time) => new Date(Date.parse(START.at) + 1000 * time).toISOString();
const eventsOf = (model, until, state = START) => new Simulation(model, { state }).runUntil(until);
const finishes = async (model, state = START) => {
  const { orders } = await forecast(model, { ...ONCE, horizon: 1, state });
  return Object.fromEntries(orders.map(({ id, remaining }) => [id, remaining.mean]));
};

const product = (id, time, more) => ({ id, processes: [{ id: 'P', time, swap: 2, ...more }] });
const bare = (products, orders, more) => ({
  timeUnit: 's',
  lines: [{ id: 'L', stations: [1], stationPitch: 3, robots: 1, robotSpeed: 1, products, ...more }],
  orders: orders?.map(([id, product, quantity, more]) => ({ id, product, quantity, ...more })),
});

describe('orders', () => {
  const two = [product('A', 8, { changeover: 100 }), product('B', 18, { changeover: 50 })];

  test('go by priority, then due date, with a changeover only between products', async () => {
    const orders = [
      ['last', 'A', 3],
      ['due', 'B', 2, { due: hour(5) }],
      ['first', 'A', 4, { priority: 1 }],
      ['second', 'A', 1, { priority: 1 }],
    ];
    expect(await finishes(bare(two, orders))).toEqual({ first: 40, second: 50, due: 140, last: 270 });
  });

  test('a part that waits out a changeover counts in the queue', async () => {
    const processes = ['P', 'Q'].map((id) => ({ id, time: 8, swap: 2, changeover: 50 }));
    const products = ['A', 'B'].map((id) => ({ id, processes }));
    const { machines } = await forecast(bare(products, [['o', 'B', 1]], { stations: [1, 1], robots: 2 }), {
      ...{ ...ONCE, horizon: 100 },
      state: { ...START, machines: { 'L.S2a': { setUpFor: 'A' } } },
    });
    expect(machines.map(({ maxQueue }) => maxQueue.mean)).toEqual([0, 1]);
  });

  test('a tray between two parts causes no changeover, and hides none', async () => {
    const orders = [
      ['a', 'A', 4],
      ['b', 'B', 1],
    ];
    expect(await finishes(bare(two, orders, { trayTransfer: 5 }))).toEqual({ a: 45, b: 50 + 50 + 20 });
  });

  test('a changeover leaves the robot free', async () => {
    const model = bare(two, [['b', 'B', 2]], { stations: [2] });
    const machines = { 'L.S1a': { setUpFor: 'A' }, 'L.S1b': { setUpFor: 'A' } };
    expect(await finishes(model, { ...START, machines })).toEqual({ b: 50 + 2 + 20 });
  });

  test('a later release waits for its time, and then goes ahead by its priority', async () => {
    const orders = [
      ['slow', 'A', 10],
      ['rush', 'A', 2, { priority: 5, released: after(25) }],
      ['later', 'A', 1, { released: after(500), due: after(505) }],
    ];
    const model = bare(two, orders);
    expect(await finishes(model)).toEqual({ rush: 50, slow: 120, later: 510 });
    expect((await forecast(model, { ...ONCE, horizon: 1, state: START })).orders[2].onTime).toBe(0);
  });

  test('lines share an order, unless it names one', async () => {
    const twice = (model) => ({ ...model, lines: [model.lines[0], { ...model.lines[0], id: 'M' }] });
    expect(await finishes(twice(bare(two, [['o', 'A', 10]])))).toEqual({ o: 50 });
    expect(await finishes(twice(bare(two, [['o', 'A', 10, { line: 'M' }]])))).toEqual({ o: 100 });
  });

  test('a state says how far each has got, and one that is done is not listed', async () => {
    const model = bare(two, [
      ['done', 'A', 5],
      ['o', 'A', 10],
    ]);
    const jobs = [{ id: 'J', product: 'A', order: 'o', step: 'P', status: 'processing', worked: 3 }];
    const orders = { done: { begun: 5 }, o: { begun: 7 } };
    expect(await finishes(model, { ...START, jobs, orders })).toEqual({ o: 5 + 30 });
  });

  test('one that outlasts the cap is warned of', async () => {
    const { warnings } = await forecast(bare(two, [['o', 'A', 100]]), { ...ONCE, horizon: 10, cap: 50 });
    expect(warnings).toMatchObject([{ code: 'unfinished', orders: ['o'] }]);
  });
});

test('a robot starts where it is placed', async () => {
  const model = bare([product('A', 8)], [['o', 'A', 1]], { stations: [1, 1, 1], robotStarts: [3] });
  expect(await finishes(model)).toEqual({ o: 6 + 10 });
});

describe('the cycle time of', () => {
  const small = (dispatch) =>
    ring({
      agv: { capacity: 2 },
      buffer: { load: 6, finishedLimit: 2, safetyStock: 50 },
      fleet: { dispatch },
    });
  const inspected = ring({ agvs: 4, time: 30 });
  inspected.warehouses[1] = {
    ...inspected.warehouses[1],
    inspection: { time: 100, servers: 2 },
    packing: { time: 10 },
  };

  test.each([
    ['a head robot that handles each part twice', bare([product('A', 8)], undefined, { headRobot: 7 }), 14],
    ['a line that is well supplied', ring({ time: 100 }), 100],
    // It loads and unloads twice on each round of the ring.
    ['one AGV', ring({ agv: { transfer: 6 }, buffer: { safetyStock: 50 } }), (100 + 4 * 6) / 5],
    // It brings three loads of two in three rounds, and takes them away in two more and the end of the third.
    ['an AGV that is smaller than a load', small('fifo'), 500 / 6],
    ['the same, taking what it passes', small('nearest'), 100 / 2],
    ['the inspection benches', inspected, 50],
  ])('%s', async (_, model, cycle) => {
    const { completed } = await forecast(model, LONG);
    expect((completed.mean * cycle) / LONG.horizon).toBeCloseTo(1, 2);
  });
});

test('the last parts of an order are fetched, though they are under the limit', async () => {
  const model = ring({ agv: { transfer: 6 }, orders: [{ id: 'o', product: 'A', quantity: 3 }] });
  expect(await finishes(model)).toEqual({ o: 6 + 30 + 6 + 3 * 10 + 6 + 40 + 6 });
});

test('loads match their formulas, and the shares of a machine add up', async () => {
  const { lines, agvs } = await forecast(ring({ time: 100, agv: { transfer: 6 } }), LONG);
  expect(agvs[0].loads).toBeCloseTo((2 * lines[0].output.mean) / 5, -1);
  // Each call takes two transfers and its own leg, and the rest of the ring is driven empty.
  const busy = (agvs[0].load.mean * LONG.horizon) / (agvs[0].loads / 2);
  expect(busy).toBeCloseTo(100 + 4 * 6, 0);

  const example = JSON.parse(readFileSync('examples/line.json', 'utf8'));
  const day = await forecast(example, { ...LONG, horizon: 864_000 });
  const [{ output, processes, machines, bottleneck }] = day.lines;
  expect(output).toEqual(day.completed);
  expect(bottleneck).toBe('OP20');
  expect(processes.map(({ load, machines }) => (load * machines * 864_000) / output.mean)).toEqual(
    [307, 465, 230 + 20 / 2].map((cycle) => expect.closeTo(cycle, 0)),
  );
  for (const { load, blocked, starved, waitingForRobot } of machines)
    expect(load + blocked + starved + waitingForRobot).toBeCloseTo(1, 6);
});

test('a fast AGV waits behind a slow one', async () => {
  const model = ring({ buffer: { safetyStock: 1 } });
  model.agvs = [
    { id: 'slow', capacity: 5, speed: 0.1, start: 'raw' },
    { id: 'fast', capacity: 5, speed: 2, start: 'raw' },
  ];
  const jobs = ['slow', 'fast'].map((agv) => ({
    id: agv,
    product: 'A',
    step: 'L.In',
    status: 'moving',
    agv,
  }));
  const driving = (since) => ({ status: 'driving', waypoint: 'raw', toward: 'head', haul: 'L.raw', since });
  const state = { ...START, jobs, agvs: { slow: driving(after(-100)), fast: driving(after(-1)) } };
  const arrivals = eventsOf(model, 300, state).filter(
    ({ type, machine }) => type === 'queued' && machine === 'L.In',
  );
  // The slow one has 20 m to go, and must then get 2 m clear.
  expect(arrivals.map(({ job, at }) => [job, seconds(at)])).toEqual([
    ['slow', 200],
    ['fast', 220],
  ]);
  const { agvs } = await forecast(model, { ...ONCE, state, horizon: 220 });
  expect(agvs[1].heldUp).toBeCloseTo((220 - 14) / 220, 9);
});

test.each([
  ['fifo', 'old'],
  ['nearest', 'near'],
  ['urgent', 'full'],
])('the rule %s answers the %s call first', (dispatch, first) => {
  const model = ring({ fleet: { dispatch } });
  const line = (id, waypoint, finishedPlaces) => ({
    ...{ ...model.lines[0], id, products: [product(id, 10)] },
    buffer: { waypoint, safetyStock: 1, finishedLimit: 1, finishedPlaces },
  });
  model.lines = [line('old', 'done', 9), line('near', 'head', 9), line('full', 'done', 2)];
  model.orders = [{ id: 'o', product: 'old', quantity: 1, released: hour(9) }];
  const jobs = model.lines.map(({ id }, l) => ({
    id,
    product: id,
    step: 'Done.Store',
    since: after(l - 10),
  }));
  expect(eventsOf(model, 1, { ...START, jobs }).find(({ haul }) => haul).haul).toBe(`${first}.finished`);
});

describe('on random workshops', () => {
  test('no AGV passes another, shares a waypoint, or is faster than its speed', () => {
    let followed = 0;
    for (const seed of SEEDS) {
      const model = randomWorkshop(seed);
      const lanes = new Map(model.paths.map((path) => [`${path.from} ${path.to}`, { ...path, on: [] }]));
      const [places, transferring] = [new Map(), new Map()];
      for (const { type, at, agv, status, waypoint, toward } of eventsOf(model, 20_000)) {
        if (type !== 'agv') continue;
        const [lane, before] = [lanes.get(`${waypoint} ${toward}`), places.get(agv)];
        if (transferring.get(waypoint) === agv) transferring.delete(waypoint);
        if (before && before.lane !== lane) {
          const { speed } = model.agvs.find(({ id }) => id === agv);
          expect([before.lane.on.shift(), before.lane.to, transferring.get(waypoint)]).toEqual([
            agv,
            waypoint,
            undefined,
          ]);
          expect(seconds(at) - before.since).toBeGreaterThan(before.lane.length / speed - 0.002);
          places.delete(agv);
        }
        if (status.endsWith('loading')) transferring.set(waypoint, agv);
        if (!lane || places.has(agv)) continue;
        followed += lane.on.push(agv) - 1;
        places.set(agv, { lane, since: seconds(at) });
      }
    }
    expect(followed).toBeGreaterThan(1000);
  });

  test('every ordered part is made once and leaves, and no AGV or buffer holds too many', () => {
    for (const seed of SEEDS) {
      const model = randomWorkshop(seed, seed % 2 === 0);
      const twin = new Twin(model, START);
      const simulation = new Simulation(model, { state: START });
      const events = [];
      for (let time = 500; time === 500 || twin.state.jobs.length > 0; time += 500) {
        expect(time).toBeLessThan(100_000);
        const news = simulation.runUntil(time);
        twin.push(news);
        events.push(...news);
        const count = (is) => twin.state.jobs.filter(is).length;
        for (const { id, capacity } of model.agvs)
          expect(count(({ agv }) => agv === id)).toBeLessThanOrEqual(capacity);
        for (const { id, buffer } of model.lines) {
          const isOwn = ({ product }) => product === `${id}.C` || product === { L1: 'A', L2: 'B' }[id];
          expect(
            count((job) => isOwn(job) && job.step === 'Done.Inspection' && !job.machine),
          ).toBeLessThanOrEqual(2 * buffer.finishedLimit);
          expect(
            count(({ step, status }) => step === `${id}.In` && ['queued', 'moving'].includes(status)),
          ).toBeLessThan(buffer.safetyStock + buffer.load);
        }
      }
      expect(Object.values(twin.faults)).toEqual([0, 0, 0, 0]);
      const packed = events.flatMap(({ type, step, job }) =>
        type === 'finished' && step === 'Done.Packing' ? job : [],
      );
      expect(packed.sort()).toEqual(events.flatMap(({ order, job }) => (order ? job : [])).sort());
      expect(twin.state.orders).toEqual(
        Object.fromEntries(model.orders.map(({ id, quantity }) => [id, { begun: quantity }])),
      );
    }
  });

  test('a forecast from any instant says what then happens', async () => {
    let exact = 0;
    for (const seed of SEEDS) {
      const model = parseModel(randomWorkshop(seed));
      const twin = new Twin(model, START);
      const simulation = new Simulation(model, { state: START });
      const now = 20 + 97.3137 * seed;
      const past = simulation.runUntil(now);
      twin.push(past);
      const { orders, warnings } = await forecast(model, { ...ONCE, state: twin.state, horizon: 1 });
      const events = [...past, ...simulation.runUntil(100_000)];
      const orderOf = new Map(events.flatMap(({ job, order }) => (order ? [[job, order]] : [])));
      const finishOf = (id) => seconds(events.findLast(({ job }) => orderOf.get(job) === id).at);
      expect(warnings).toEqual([]);
      exact += orders.every(({ id, remaining }) => Math.abs(now + remaining.mean - finishOf(id)) < 0.05);
    }
    // A state's instants are whole milliseconds, which now and then turns a tie the other way.
    expect(exact).toBeGreaterThanOrEqual(0.9 * SEEDS.length);
  });
});

describe('a forecast of a workshop', () => {
  const SHIFT = { horizon: 28_800, warmup: 7200, replications: 5, workers: 0 };
  const packingIn = (time) => {
    const model = JSON.parse(readFileSync('examples/workshop.json', 'utf8'));
    model.warehouses[1].packing.time = time;
    return forecast(model, SHIFT);
  };

  // The two lines make a part about every 37 s.
  test('blames a bench only when it cannot keep up, though whole loads queue at it', async () => {
    const [quick, slow] = [await packingIn(25), await packingIn(50)];
    expect(quick.bottleneck).toMatch(/^L\d\.S/);
    expect([slow.bottleneck, slow.warnings[0].code]).toEqual(['Dispatch.Packing', 'overloaded']);
  });

  test('follows the orders before one of a million parts, and gives that one up', async () => {
    const orders = [
      ['standing', 'A', 1e6],
      ['urgent', 'A', 100_000, { priority: 1 }],
    ];
    const result = await forecast(bare([product('A', 8)], orders), { ...ONCE, horizon: 60 });
    expect(result.orders.map(({ remaining }) => remaining?.mean)).toEqual([undefined, 1e6]);
    expect(result.warnings).toMatchObject([{ code: 'unfinished', orders: ['standing'] }]);
  });

  test('does not take the coming and going of loads for an overload', async () => {
    const model = ring({ agv: { capacity: 50 }, buffer: { safetyStock: 20, finishedLimit: 50 } });
    for (let horizon = 1000; horizon < 2000; horizon += 50)
      expect((await forecast(model, { ...ONCE, replications: 2, horizon, warmup: 2000 })).warnings).toEqual(
        [],
      );
  });
});

describe('a state as a plant would give it', () => {
  const lastFew = (stations, jobs, down) =>
    finishes(ring({ line: { stations }, orders: [{ id: 'o', product: 'A', quantity: 1 }] }), {
      ...START,
      machines: { [down]: { status: 'down' } },
      jobs: [{ id: 'made', product: 'A', order: 'o', step: 'Done.Store' }, ...jobs],
    });

  // In both, the AGV drives the 70 m from the raw warehouse to the finished one.
  test.each(['processing', 'queued', 'moving'])(
    'the last few parts do not wait for one that is %s at a machine that stays down',
    async (status) => {
      const stuck = { id: 'stuck', product: 'A', step: 'P', machine: 'L.S1a', status };
      expect(await lastFew([2], [stuck], 'L.S1a')).toEqual({ o: 70 });
    },
  );

  test('nor for those that have a dead process ahead of them', async () => {
    const raw = { id: 'raw', product: 'A', step: 'L.In', machine: 'L.In' };
    expect(await lastFew([1], [raw], 'L.S1a')).toEqual({ o: 70 });
  });

  test('parts that name no AGV ride the one that is delivering, as far as it has room', async () => {
    const driving = (waypoint, toward) => ({ status: 'driving', waypoint, toward, haul: 'L.finished' });
    const riding = (_, j) => ({
      id: `J${j}`,
      product: 'A',
      order: 'o',
      step: 'Done.Store',
      status: 'moving',
    });
    const { jobs } = await forecast(ring({ agvs: 2, orders: [{ id: 'o', product: 'A', quantity: 6 }] }), {
      ...{ ...ONCE, horizon: 1 },
      state: {
        ...START,
        agvs: { V0: driving('raw', 'head'), V1: driving('head', 'done') },
        jobs: Array.from({ length: 6 }, riding),
      },
    });
    expect(jobs.map(({ remaining }) => remaining.mean)).toEqual([40, 40, 40, 40, 40, 70]);
  });

  test('a twin carries on when an order or an AGV is withdrawn', async () => {
    const orders = ['old', 'new'].map((id) => ({ id, product: 'A', quantity: 5 }));
    const twin = new Twin(ring({ agvs: 2, orders }), {
      ...START,
      orders: { old: { begun: 5 } },
      agvs: { V1: { status: 'driving', waypoint: 'raw', toward: 'head', haul: 'L.raw' } },
      jobs: [{ id: 'J', product: 'A', order: 'old', step: 'L.In', status: 'moving', agv: 'V1' }],
    });
    const { model, state } = twin.withModel(ring({ orders: orders.slice(1) }));
    expect([state.orders, state.agvs, state.jobs.map(({ id }) => id)]).toEqual([undefined, undefined, ['J']]);
    expect((await forecast(model, { ...ONCE, state, horizon: 1000 })).completed.mean).toBe(1 + 5);
  });
});

test.each([
  [({ paths }) => paths.pop(), 'paths[1]: it reaches no warehouse, as no path leaves "done"'],
  [({ paths }) => (paths[2].to = 'head'), 'no way leads from "head" to warehouse "Raw"'],
  [({ paths }) => (paths.length = 0), 'no path leaves "raw"'],
  [({ paths }) => paths.push(paths[0]), 'paths[3]: an earlier path has the same ends'],
  [({ paths }) => (paths[0].to = 'haed'), 'paths[0].to: "haed" is not a waypoint. Did you mean "head"?'],
  [
    ({ waypoints, agvs }) => waypoints.push({ id: (agvs[0].start = 'shed'), x: 0, y: 9 }),
    'agvs[0].start: no way leads from "shed"',
  ],
  [({ agvs }) => agvs.pop(), 'lines[0].buffer: no AGV serves it'],
  [({ warehouses }) => warehouses.pop(), 'no warehouse holds finished parts'],
  [
    ({ warehouses }) => warehouses.push({ ...warehouses[0], id: 'Raw 2' }),
    'buffer.from: there are several raw warehouses',
  ],
  [({ warehouses }) => (warehouses[0].packing = { time: 1 }), 'only a warehouse of finished parts'],
  [({ lines }) => (lines[0].buffer.to = 'Raw'), 'buffer.to: "Raw" is not a finished warehouse'],
  [({ lines }) => (lines[0].buffer.finishedPlaces = 4), 'it would never call'],
  [({ lines }) => (lines[0].robotStarts = [2]), 'robot 1 serves stations 1 to 1, so it cannot start at 2'],
  [
    (model) => (model.orders = [{ id: 'o', product: 'a', quantity: 1 }]),
    'orders[0].product: "a" is not a product. Did you mean "A"?',
  ],
  [(model) => (model.orders = [{ id: 'o', product: 'B', quantity: 1, line: 'L' }]), '"B" is not made on "L"'],
])('an impossible workshop is refused: %s', (change, cause) => {
  const model = ring();
  change(model);
  expect(() => parseModel(model)).toThrow(cause);
});

test.each([
  [{ status: 'driving', waypoint: 'raw', toward: 'done' }, '"done" is not the end of a path from "raw"'],
  [{ status: 'driving', waypoint: 'raw' }, 'toward'],
  [{ status: 'loading', waypoint: 'done', haul: 'L.raw' }, 'needs a haul from "done"'],
])('an AGV that is nowhere is refused in a state, and is a fault as an event: %j', (place, cause) => {
  expect(() => parseState({ ...START, agvs: { V0: place } }, parseModel(ring()))).toThrow(cause);
  const twin = new Twin(ring(), START);
  twin.push({ type: 'agv', agv: 'V0', at: hour(1), ...place });
  expect([twin.faults.invalid, twin.state.agvs]).toEqual([1, undefined]);
});
