/** Robot flow lines on the plant: against a prototype's figures, closed forms, and their own events. */
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import {
  designOf,
  forecast,
  modelTables,
  parseModel,
  readTables,
  Simulation,
  Twin,
  writeCsv,
  writeWorkbook,
} from 'shoptwin';
import { expect, test } from 'vitest';
import { randomLine } from '../random-lines.js';
import { hour } from '../shops.js';

const example = JSON.parse(readFileSync('examples/line.json', 'utf8'));
const withLine = (changes, model = example) => ({ ...model, lines: [{ ...model.lines[0], ...changes }] });
const DAY = { horizon: 86_400, warmup: 7200, replications: 1, workers: 0 };
const made = async (model) => (await forecast(model, DAY)).completed.mean;
const small = (stations, processes, more) =>
  withLine({
    ...{
      stations,
      robots: 1,
      stationPitch: 4,
      robotSpeed: 1,
      trayTransfer: undefined,
      allocation: undefined,
    },
    products: [
      { id: 'A', processes: processes.map(([time, swap, clean], p) => ({ id: `P${p}`, time, swap, clean })) },
    ],
    ...more,
  });

test.each([
  [[3, 4, 3], [3, 3, 2, 2], 1279],
  [[3, 5, 2], [3, 3, 2, 2], 1362],
  [[3, 5, 2], [1, 2, 5, 2], 1383],
  [[3, 5, 2], [7, 1, 1, 1], 854],
])(
  'the example with processes %j and robots %j makes what an independent prototype did',
  async (processes, robots, parts) => {
    expect(Math.abs((await made(withLine({ allocation: { processes, robots } }))) / parts - 1)).toBeLessThan(
      0.01,
    );
  },
);

test.each([
  ['one machine: swap, time and clean', small([1], [[100, 20, 5]]), 125],
  ['with half a tray transfer', small([1], [[100, 20, 5]], { trayTransfer: 30 }), 140],
  ['two machines that keep their robot busy', small([2], [[10, 40]]), 40],
  ['a robot that goes to and fro', small([1, 1], [[10, 40]]), 44],
  ['a robot that must come even for a swap of no time', small([1, 1], [[1, 0]]), 4],
  [
    'the slower of two processes',
    small(
      [1, 1],
      [
        [50, 10],
        [100, 10],
      ],
      { robots: 2 },
    ),
    110,
  ],
  [
    'which also waits for its conveyor',
    small(
      [1, 1],
      [
        [50, 10],
        [100, 10],
      ],
      { robots: 2, conveyorTime: 15 },
    ),
    125,
  ],
])('the cycle time of %s', async (_, model, cycle) => {
  expect(Math.abs((await made(model)) - DAY.horizon / cycle)).toBeLessThanOrEqual(1);
});

test('lift places buffer two random processes as the Markov chain says', async () => {
  const time = { type: 'exponential', mean: 60 };
  for (const liftPlaces of [0, 3]) {
    const { completed } = await forecast(
      small(
        [1, 1],
        [
          [time, 0],
          [time, 0],
        ],
        { robots: 2, liftPlaces },
      ),
      { ...DAY, replications: 60 },
    );
    expect(completed.mean / 1440).toBeCloseTo((liftPlaces + 2) / (liftPlaces + 3), 1.7);
  }
});

test('the load formulas match the simulated shares', async () => {
  const model = withLine({ stationPitch: 0 });
  const { completed, machines, operators } = await forecast(model, DAY);
  const share = (items) =>
    items.reduce((sum, { utilization }) => sum + utilization.mean, 0) / (completed.mean / DAY.horizon);
  const busy = (name) => share(machines.filter((machine) => machine.name === name));
  const each = [
    busy('OP10') / 307,
    busy('OP20') / 465,
    busy('OP30') / (230 + 10),
    share(operators) / (35 + 40 + 30 + 10),
  ];
  expect(each).toEqual(each.map(() => expect.closeTo(1, 2)));
});

test('a twin follows a line with no fault, conserves its parts, and forecasts on from any instant', async () => {
  for (let seed = 1; seed <= 12; seed++) {
    const more = { liftPlaces: seed % 3, conveyorTime: seed % 2 === 0 ? 12 : undefined };
    const model = parseModel(randomLine(seed, more));
    const twin = new Twin(model, { at: hour(0) });
    const simulation = new Simulation(model, { state: twin.state });
    const events = simulation.runUntil(3000 + 137.3 * seed);
    twin.push(events);
    expect(Object.values(twin.faults)).toEqual([0, 0, 0, 0]);
    const parts = new Set(
      events.flatMap(({ type, product, job }) => (type === 'released' && product === 'part' ? job : [])),
    );
    const isMade = ({ type, step, job }) => type === 'finished' && step === 'OP30' && parts.has(job);
    const { state } = twin;
    expect(events.filter(isMade).length + state.jobs.filter(({ product }) => product === 'part').length).toBe(
      parts.size,
    );
    expect(state.trays['L.tray'].filled).toBe(events.filter(isMade).length % 2);

    // With fixed times, the future is known.
    const { jobs, warnings } = await forecast(model, { state, horizon: 1, replications: 1, workers: 0 });
    const later = simulation.runUntil(simulation.time + 8000);
    const finishOf = (id) =>
      Date.parse(later.findLast(({ type, job }) => type === 'finished' && job === id).at);
    expect(jobs.filter(({ id, finish }) => Math.abs(Date.parse(finish.p50) - finishOf(id)) > 5)).toEqual([]);
    expect(warnings).toEqual([]);
  }
});

test('lines stand beside each other and a job shop, and go through tables unchanged', async () => {
  const model = {
    ...example,
    machines: [{ id: 'M' }],
    products: [{ id: 'A', arrivals: 100, route: [{ id: 'cut', on: { M: 50 } }] }],
    lines: [example.lines[0], { ...example.lines[0], id: 'L2' }],
  };
  expect(parseModel(model).products.map(({ id }) => id)).toEqual([
    'A',
    'L1.housing',
    'L1.tray',
    'L2.housing',
    'L2.tray',
  ]);
  expect(await made(model)).toBe(864 + 2 * (await made(example)));
  for (const given of [
    model,
    example,
    withLine({ stations: [2], robots: 1, allocation: undefined }, small([2], [[10, 40]])),
  ]) {
    const twin = new Twin(given, { at: hour(0) });
    twin.push(new Simulation(given, { state: twin.state }).runUntil(3000));
    const tables = await modelTables(given, twin.state);
    for (const files of [await writeCsv(tables), await writeWorkbook(tables)]) {
      const read = await readTables(files);
      expect([designOf(read.model), read.state]).toEqual([designOf(given), twin.state]);
    }
  }
});

test.each([
  [{ robots: 11, allocation: undefined }, 'lines[0]: it has more robots (11) than stations (10)'],
  [{ stations: [2, 2], robots: 1, allocation: undefined }, 'more processes (3) than stations (2)'],
  [
    { allocation: { processes: [3, 4, 4], robots: [3, 3, 2, 2] } },
    'allocation.processes: expected 3 runs that add up to its 10 stations, but found 3 + 4 + 4',
  ],
  [{ stations: [3] }, 'lines[0].stations[0]'],
  [
    { products: [{ id: 'A', processes: [{ id: 'P', time: 0, swap: 0 }] }], allocation: undefined },
    'recur endlessly',
  ],
])('an impossible line is refused: %j', (changes, cause) => {
  expect(() => parseModel(withLine(changes))).toThrow(cause);
});

test('the command plans the example as it is written', () => {
  const { stdout } = spawnSync(process.execPath, ['dist/cli.js', 'plan', 'examples/line.json'], {
    encoding: 'utf8',
  });
  expect(stdout).toContain('1,383 parts in 86,400 s, against 1,279 before');
  expect(stdout).toContain('None of the others can make more');
});
