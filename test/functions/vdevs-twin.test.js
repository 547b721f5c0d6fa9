/** The examples, and the twin that follows a run. */
import { readFileSync } from 'node:fs';
import { openVdevs, runVdevs, Twin } from 'shoptwin';
import { expect, onTestFinished, test } from 'vitest';

const load = (name) => readFileSync(`examples/${name}`, 'utf8');
const NO_FAULTS = { invalid: 0, repeated: 0, late: 0, contradictory: 0 };

async function follow(source, options) {
  const run = await openVdevs(source, {
    events: true,
    at: '2027-03-01T06:00:00Z',
    load,
    workers: 0,
    ...options,
  });
  onTestFinished(() => run.close());
  const twin = new Twin(run.twinModel);
  run.events$.subscribe((events) => twin.push(events));
  return { run, twin };
}

const placesOf = ({ state }) =>
  Object.fromEntries(state.jobs.map(({ id, status, machine }) => [id, `${status} ${machine}`]));

test.each([
  ['cell', 20_000, 'made'],
  ['robot-cell', 1500, 'count'],
  ['factory', 1500, 'count'],
])('the twin of %s has no fault, and every part', async (name, until, counter) => {
  const { run, twin } = await follow(load(`${name}.vdevs`));
  await run.play({ until });
  const { blocks } = await run.result();
  const left = blocks.sink.variables.count;
  expect(twin.faults).toEqual(NO_FAULTS);
  expect(left).toBeGreaterThan(3);
  expect(run.status.output).toBe(left);
  expect(twin.state.jobs.filter(({ product }) => product === 'Part')).toHaveLength(
    blocks.source.variables[counter] - left,
  );
});

test.each(['kinematics', 'cell', 'robot-cell'])('nor has that of %s, step by step', async (name) => {
  const { run, twin } = await follow(load(`${name}.vdevs`));
  for (let step = 0; step < 400; step++) await run.step();
  expect(twin.faults).toEqual(NO_FAULTS);
});

test('nor has one that starts from a checkpoint', async () => {
  const first = await follow(load('factory.vdevs'));
  await first.run.play({ until: 600 });
  const { run, twin } = await follow(load('factory.vdevs'), { checkpoint: await first.run.checkpoint() });
  await run.play({ until: 1000 });
  expect(twin.faults).toEqual(NO_FAULTS);
});

test('a conveyor is one machine, on which parts are worked on and then blocked', async () => {
  const { run, twin } = await follow(`coupled system Line {
    source = Source(1 s); belt = Conveyor(6, 1, 3); press = Processor(100 s)
    source.done => belt.put; belt.free -> source.room; belt.done => press.put; press.free -> belt.room
  }`);
  await run.play({ until: 10 });
  expect(run.twinModel.machines).toMatchObject([
    { id: 'belt', kind: 'conveyor', servers: 3 },
    { id: 'press' },
  ]);
  expect(placesOf(twin)).toEqual({
    P1: 'processing press',
    P2: 'blocked belt',
    P3: 'processing belt',
    P4: 'processing belt',
  });
});

test('a unit may keep more finished parts than it has servers', async () => {
  const { run, twin } = await follow(`
    coupled unit Press {
      in put with part: any, room
      work = Processor(1 s); store = Store(9)
      put => work.put; work.done => store.put; room -> store.room
    }
    coupled system Line {
      source = Source(2 s); press = Press; never = Delay(1 s)
      source.done => press.put; never.done -> press.room
    }`);
  await run.play({ until: 6.5 });
  expect(placesOf(twin)).toEqual({ P1: 'queued press', P2: 'queued press', P3: 'processing press' });
  expect(twin.faults).toEqual(NO_FAULTS);
});

test("the robot cell's lathe takes what its program works out to", async () => {
  const move = (millimetres, speed) =>
    millimetres >= speed ** 2 / 2000 ? millimetres / speed + speed / 2000 : 2 * Math.sqrt(millimetres / 2000);
  const rapids = [Math.hypot(150, 20), 40, 260, Math.hypot(200, 280)].map((length) => move(length, 300));
  const cuts = [move(40, 600 / 60), move(260, 500 / 60), move(50, 600 / 60), move(260, 800 / 60)];
  const { run, twin } = await follow(load('robot-cell.vdevs'));
  await run.play({ until: 200 });
  const { worked } = twin.history.operations.find(({ machine }) => machine === 'cell.lathe');
  expect(worked / 1000).toBeCloseTo(
    [...rapids, ...cuts].reduce((sum, time) => sum + time),
    2,
  );
});

test("the paper's kinematics block finds the grip", async () => {
  const { blocks } = await runVdevs(load('kinematics.vdevs'), { until: 3.5, workers: 0 });
  expect(blocks.pendant.variables.grip).toMatchObject({ x: expect.closeTo(1.03), z: expect.closeTo(1.29) });
});
