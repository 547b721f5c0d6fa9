/** Each block of the library, against closed forms. */
import { checkVdevs, registerDevice, runVdevs } from 'shoptwin';
import { describe, expect, test } from 'vitest';

/** `At` sends an event at each of some seconds, `Once` a value, and `Log` notes when events come and `Keep` what they carry. */
const PROBES = `
atomic At(seconds: [number]) {
  out done
  var next = 0
  initial state Idle { if next < length(seconds) -> Wait }
  state Wait { do seconds[next] * 1 s - now; next = next + 1; emit done; then Idle }
}
atomic Once(value: any, after: time = 0 s) {
  out done with sent: any
  initial state Send { do after; emit done(value) }
}
atomic Log {
  in put
  var times: [time] = []
  initial state Idle { on put -> Note }
  state Note { times = append(times, now); then Idle }
}
atomic Keep {
  in put with value: any
  var values: [any] = []
  initial state Idle { on put -> Note }
  state Note { values = append(values, value); then Idle }
}`;

/** Runs the members and wires of a unit, with a `log` and a `keep` among them. */
async function run(body, { declare = '', until = 1000, ...options } = {}) {
  const source = `${PROBES}\n${declare}\ncoupled unit Rig {\n log = Log; keep = Keep\n${body}\n}`;
  const { blocks, units, log } = await runVdevs(source, { until, workers: 0, ...options });
  return { blocks, units, log, ...blocks.log.variables, ...blocks.keep.variables };
}

const near = (numbers) => numbers.map((number) => expect.closeTo(number, 6));
const nearly = (record) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, expect.closeTo(value, 6)]));
const series = (count, of) => Array.from({ length: count }, (_, k) => of(k));
const ids = (count) => series(count, (k) => ({ id: k + 1 }));
const onlyUnit = ({ units }) => Object.values(units)[0];

describe('time and logic', () => {
  test('a fixed delay takes one event at a time', async () => {
    const { times } = await run('a = At([0, 1, 20]); d = Delay(5 s); a.done -> d.start; d.done -> log.put');
    expect(times).toEqual([5, 10, 25]);
  });

  test('an exponential delay in a loop is a Poisson process', async () => {
    const loop = 'd = Delay(exponential(2 s)); d.done -> d.start primed; d.done -> log.put';
    const { times } = await run(loop, { until: 5000 });
    const gaps = times.slice(1).map((time, k) => time - times[k]);
    expect(Math.abs(times.length - 2500)).toBeLessThan(4 * Math.sqrt(2500));
    expect(Math.abs(gaps.filter((gap) => gap > 2).length / gaps.length - 1 / Math.E)).toBeLessThan(0.04);
  });

  test.each([
    ['And', 'b', [3, 4]],
    ['Or', 'b', [1, 2, 3, 4, 9]],
    ['Not', 'start', [4, 9]],
  ])('%s', async (gate, other, expected) => {
    const { times } = await run(`a = At([1, 2]); b = At([3, 4, 9]); gate = ${gate}
      a.done -> gate.a; b.done -> gate.${other}; gate.done -> log.put`);
    expect(times).toEqual(expected);
  });
});

describe('material', () => {
  const OUT = 'b.done -> log.put; b.done => keep.put';

  test('a source numbers its parts, and stops at its limit', async () => {
    const { times, values } = await run(`b = Source(4 s, limit: 3, first: 7); ${OUT}`);
    expect([times, values]).toEqual([
      [4, 8, 12],
      [{ id: 7 }, { id: 8 }, { id: 9 }],
    ]);
  });

  test('a processor that is not held back is a queue of one server', async () => {
    const { times, blocks } = await run(`a = Source(2 s, 4); b = Processor(5 s); a.done => b.put; ${OUT}`);
    expect(times).toEqual([7, 12, 17, 22]);
    expect(blocks.b.utilization).toBeCloseTo(20 / 1000, 9);
  });

  test('the time that a processor is blocked is not busy, and holds back its source', async () => {
    const { times, blocks } = await run(`a = Source(1 s); b = Processor(2 s); gate = At([100, 200])
      a.done => b.put; b.free -> a.room; gate.done -> b.room; ${OUT}`);
    expect(times).toEqual([100, 200]);
    expect([blocks.a.variables.count, blocks.b.utilization]).toEqual([3, expect.closeTo(6 / 1000, 9)]);
  });

  test.each([1, 3])('a store of %i fills, and gives its parts in order', async (capacity) => {
    const { values, blocks } = await run(`a = Source(1 s); b = Store(${capacity}); gate = At([50, 50, 60, 70])
      a.done => b.put; b.free -> a.room; gate.done -> b.room; ${OUT}`);
    expect(values).toEqual(ids(4));
    expect(blocks.b.variables.parts).toEqual(ids(4 + capacity).slice(4));
    expect(blocks.a.variables.count).toBe(4 + capacity);
  });

  test('a store holds no more than its capacity, whatever is pushed at it', async () => {
    const { blocks } = await run(
      'a = Source(1 s); b = Store(3); gate = At([]); a.done => b.put; gate.done -> b.room',
    );
    expect(blocks.b.variables.parts).toEqual(ids(3));
  });

  test('a line that is held back all along runs at the pace of its slowest', async () => {
    const { blocks } = await run(
      `a = Source(0 s); p = Processor(3 s); s = Store(2); q = Processor(7 s); z = Sink
      a.done => p.put; p.done => s.put; s.done => q.put; q.done => z.put
      p.free -> a.room; s.free -> p.room; q.free -> s.room; z.free -> q.room`,
      { until: 3 + 7 * 100 },
    );
    expect([blocks.z.variables.count, blocks.a.variables.count]).toEqual([100, 100 + 1 + 2 + 1]);
  });

  test('a sensor counts parts, and delays none', async () => {
    const { times, values, blocks } = await run(
      'a = Source(4 s, 3); b = Sensor; a.done => b.put; b.seen -> log.put; b.done => keep.put',
    );
    expect([times, values, blocks.b.variables]).toEqual([[4, 8, 12], ids(3), { count: 3, last: 12 }]);
  });

  test('a conveyor carries several parts at once, each for its length over its speed', async () => {
    const { times, values } = await run(
      `a = Source(7 s, 9); b = Conveyor(10, 0.5, 4); a.done => b.put; ${OUT}`,
    );
    expect([times, values]).toEqual([near(series(9, (k) => 7 * (k + 1) + 20)), ids(9)]);
  });

  test.each([1, 3, 7])('a conveyor of %i takes a part each time it moves on by a place', async (capacity) => {
    const { times, values } = await run(
      `a = Source(0 s, 20); b = Conveyor(10, 0.5, ${capacity}); a.done => b.put; ${OUT}`,
    );
    expect([times, values]).toEqual([near(series(20, (k) => 20 + (20 * k) / capacity)), ids(20)]);
  });

  test('a stopped conveyor fills up, and its parts then close up one by one', async () => {
    const { times, values, blocks } =
      await run(`a = Source(1 s); b = Conveyor(10, 0.5, 4); gate = At([500, 500, 500, 2000])
      a.done => b.put; b.free -> a.room; gate.done -> b.room; ${OUT}`);
    expect([times, values, blocks.a.variables.count]).toEqual([[500, 505, 510], ids(3), 3 + 4]);
  });
});

describe('motion and assembly', () => {
  const CART =
    'geometry { x = 0 }; physics { speed = 2; acceleration = 1; turnSpeed = 30; turnAcceleration = 10 }';
  const drive = (block, value) =>
    run(`${CART}; a = Once(${value}); b = ${block}; a.done => b.start; b.done -> log.put`);
  const WAY = '[{ x: 0, y: 0, z: 0 }, { x: 6, y: 0, z: 0 }, { x: 6, y: 8, z: 0 }]';

  test.each([
    ['Move', '{ x: 6, y: 8, z: 0 }', 10 / 2 + 2, { x: 6, y: 8, rz: 0 }],
    ['Move', '{ x: 1, y: 0, z: 0 }', 2, { x: 1 }],
    ['Rotate', '120', 120 / 30 + 3, { rz: 120 }],
    ['Rotate("x")', '-40', 2 * Math.sqrt(4), { rx: -40 }],
    ['FollowPath', WAY, 14 / 2 + 2, { x: 6, y: 8, rz: 180 }],
    [`OneWayPath(${WAY})`, '0', 14 / 2 + 2, { x: 6, y: 8 }],
  ])('%s by %s', async (block, value, duration, pose) => {
    const result = await drive(block, value);
    expect(result.times).toEqual(near([duration]));
    expect(onlyUnit(result).pose).toMatchObject(nearly(pose));
  });

  test('a two-way path goes out and back by turns', async () => {
    const result = await run(`${CART}; a = At([1, 2]); z = At([0, 50]); b = TwoWayPath(${WAY})
      a.done -> b.start; z.done -> b.back; b.done -> log.put; b.returned -> log.put`);
    expect(result.times).toEqual(near([10, 19, 28, 59]));
    expect(onlyUnit(result).pose).toMatchObject(nearly({ x: 0, y: 0 }));
  });

  test('a unit goes with its parent only while it is attached', async () => {
    const declare = `
      coupled unit Cart {
        ${CART}
        a = Once({ x: 100, y: 0, z: 0 }); b = Move; a.done => b.start
      }
      coupled unit Box {
        geometry { y = 3 }
        a = At([10]); fix = Attach("cart"); a.done -> fix.start
        wait = Delay(5 s); fix.done -> wait.start; loose = Detach; wait.done -> loose.start
      }`;
    const { units } = await run('cart = Cart; box = Box', { declare });
    expect(units.box).toMatchObject({ parent: '', pose: nearly({ x: 2 * 5, y: 3 }) });
  });
});

const ARM = 'geometry { joints = [0, 0, 0, 0, 90, 0] }; physics { speed = 0.1; turnSpeed = 45 }';
const MILL = 'geometry { joints = [0, 0, 0] }; physics { speed = 0.1 }';
/** 100 mm at 100 mm/s, 50 mm at 10 mm/s, and a dwell. */
const [NC, NC_TIME] = ['"G0 X100\\nG1 Y50 F600\\nG4 P2"', 1 + 5 + 2];
const [ROBOT, ROBOT_TIME] = ['"MOVEJ 90 0 0 0 90 0\\nWAIT 3"', 90 / 45 + 3];

describe('control', () => {
  /** With A5 at 90 the hand hangs from the wrist, which is 0.18 + 0.85 m out and 0.72 + 0.8 + 0.12 m up. */
  const TURNED = { x: 1.03, y: 0, z: 1.64 - 0.35, rx: 90, ry: 0, rz: 90 };
  const poseText = (pose) => JSON.stringify(pose).replaceAll('"', '');

  test('forward kinematics', async () => {
    const { values } = await run(
      `${ARM}; a = Once([90, 0, 0, 0, 90, 0]); b = ForwardKinematics; a.done => b.start; b.done => keep.put`,
    );
    expect(values).toEqual([nearly(TURNED)]);
  });

  test('inverse kinematics solves a pose, and refuses one that is out of reach', async () => {
    const { values, times } = await run(`${ARM}; b = InverseKinematics
      far = Once(${poseText({ ...TURNED, x: 5 })}, 1 s); a = Once(${poseText(TURNED)}, 2 s)
      far.done => b.start; a.done => b.start; b.done => keep.put; b.failed -> log.put`);
    expect([values, times]).toEqual([[near([90, 0, 0, 0, 90, 0])], [1]]);
  });

  test.each([
    ['turn', '[90, 20, 0, 0, 90, 0]', 90 / 45],
    ['reach', '{ x: 0, y: -1.03, z: 0.99, rx: 90, ry: 0, rz: 0 }', 0.3 / 0.1],
    ['start', ROBOT, ROBOT_TIME],
  ])('a robot controller times a %s', async (port, value, duration) => {
    const { times } = await run(
      `${ARM}; a = Once(${value}); b = RobotController; a.done => b.${port}; b.done -> log.put`,
    );
    expect(times).toEqual(near([duration]));
  });

  test('a CNC controller', async () => {
    const result = await run(
      `${MILL}; a = Once(${NC}); b = CncController; a.done => b.start; b.done -> log.put`,
    );
    expect([result.times, onlyUnit(result).joints]).toEqual([near([NC_TIME]), [100, 50, 0]]);
  });
});

describe('devices', () => {
  const CONTAINERS = [
    ['robotDevice', `${ARM}; b = RobotProgram(${ROBOT})`, ROBOT, ROBOT_TIME],
    ['ncDevice', `${MILL}; b = NcProgram(${NC})`, NC, NC_TIME],
  ];

  test.each(CONTAINERS)('%s has the motion as its stand-in', async (_, body, __, duration) => {
    const { times } = await run(`${body}; b.start primed; b.done -> log.put`);
    expect(times).toEqual(near([duration]));
  });

  test.each(CONTAINERS)('%s is sent the program, and may fail', async (device, body, program) => {
    const sent = [];
    registerDevice(device, async ({ args }) => {
      if (sent.push(...args) === 1) return { duration: 42 };
      throw new Error('jammed');
    });
    const { times, blocks } = await run(
      `${body}; b.start primed 2; b.done -> log.put; lost = Log; b.failed -> lost.put`,
      { devices: { [device]: 'held' } },
    );
    expect([times, blocks.lost.variables.times.length]).toEqual([[42], 1]);
    expect(sent).toEqual([JSON.parse(program), JSON.parse(program)]);
  });

  test.each([
    ['CommunicationService', 0, 21],
    ['CommunicationService(twice)', 3, 42],
  ])('%s gives its reply', async (block, time, reply) => {
    const { times, values } = await run(
      `a = Once(21); b = ${block}; a.done => b.start; b.done => keep.put; b.done -> log.put`,
      { declare: 'device twice(n: number): number simulate 3 s giving 2 * n' },
    );
    expect([times, values]).toEqual([[time], [reply]]);
  });

  test('a run has only those that it uses', async () => {
    await expect(run('a = Delay(1 s)', { devices: { ncDevice: 'held' } })).rejects.toThrow(/not a device/);
  });
});

test("a source's own names hide the library's, but not from the library", async () => {
  const declare = 'atomic Delay { initial state Own { } }\natomic ConveyorExit { initial state Own { } }';
  const body = 'd = Delay; a = Source(1 s, 1); b = Conveyor(2, 1, 1); a.done => b.put; b.done -> log.put';
  const { blocks, times } = await run(body, { declare });
  expect([blocks.d.state, times]).toEqual(['Own', [3]]);
});

test('wired() stands only in a guard', async () => {
  const source = 'atomic A { in go; var seen = false; initial state S { seen = wired(go) } }';
  expect(await checkVdevs(source)).toMatchObject([{ message: expect.stringMatching(/only in a guard/) }]);
});
