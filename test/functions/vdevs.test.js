/** Whole VDEVS models: against DEVStone's counts, arithmetic, the plant, and their own unbroken runs. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { forecast, forecastVdevs, openVdevs, registerRule, runVdevs, Twin } from 'shoptwin';
import { describe, expect, test } from 'vitest';
import { hour } from '../shops.js';
import { exampleOf, system } from '../vdevs.js';

const cell = exampleOf('cell');
const viaJson = (value) => JSON.parse(JSON.stringify(value));
registerRule('furthest', ({ stepsLeft }) => stepsLeft);

test.each([
  ['LI', 7, 5],
  ['HI', 7, 5],
  ['HO', 7, 5],
  ['HI', 2, 1],
  ['LI', 100, 100],
  ['HI', 100, 100],
  ['HO', 100, 100],
])('DEVStone %s at %i by %i has the counts that adevs gives', async (kind, width, depth) => {
  const { blocks, transitions } = await runVdevs(exampleOf('devstone'), {
    until: 0,
    parameters: { kind, width, depth },
  });
  const stones = (width - 1) * (depth - 1) + 1;
  const activations = kind === 'LI' ? stones : ((width * (width - 1)) / 2) * (depth - 1) + 1;
  // The seed is one more block, with one transition.
  expect([Object.keys(blocks).length, transitions]).toEqual([stones + 1, 2 * activations + 1]);
});

test("the cell's long-run loads are its times over its gap", async () => {
  const { blocks } = await runVdevs(cell, { until: 3e7 });
  const times = { infeed: 56, robot: 75, processor1: 49, processor2: 47, outfeed: 83 };
  for (const [name, time] of Object.entries(times))
    expect(blocks[name].utilization / (time / 120)).toBeCloseTo(1, 2);
});

test.each([120, 85, 61.7])(
  'with fixed times and a part every %d s, it finishes each when the same job shop does',
  async (gap) => {
    const fixed = cell.replace('exponential(120 s)', `${gap} s`).replace(/normal\((\d+ s), \d+ s\)/g, '$1');
    const run = await openVdevs(fixed, { events: true, at: hour(0) });
    const finishes = [];
    run.events$.subscribe((events) => finishes.push(...events.filter(({ type }) => type === 'completed')));
    await run.play({ until: 60 * gap });
    run.close();

    const steps = [
      ['infeed', 56],
      ['robot', 25],
      ['processor1', 49],
      ['robot', 25],
      ['processor2', 47],
      ['robot', 25],
      ['outfeed', 83],
    ];
    const shop = {
      timeUnit: 's',
      // The robot serves the part that is furthest on.
      machines: [...new Set(steps.map(([id]) => id))].map((id) => ({
        id,
        dispatch: id === 'robot' ? 'furthest' : 'fifo',
      })),
      products: [{ id: 'Part', route: steps.map(([id, time], s) => ({ id: `${s}`, on: { [id]: time } })) }],
    };
    const released = (j) => new Date(Date.parse(hour(0)) + Math.round(1000 * gap * (j + 1))).toISOString();
    const jobs = Array.from({ length: 60 }, (_, j) => ({
      id: `P${j + 1}`,
      product: 'Part',
      released: released(j),
    }));
    const result = await forecast(shop, {
      state: { at: hour(0), jobs },
      horizon: 1,
      replications: 1,
      workers: 0,
    });
    expect(finishes.length).toBeGreaterThan(35);
    expect(finishes.map(({ job, at }) => [job, at])).toEqual(
      result.jobs.slice(0, finishes.length).map(({ id, finish }) => [id, finish.p50]),
    );
  },
);

test('the same seed gives the same run on any thread, and another seed another', async () => {
  const [here, there, other] = await Promise.all(
    [{ workers: 0 }, {}, { seed: 2 }].map((options) => runVdevs(cell, options)),
  );
  expect(there).toEqual(here);
  expect(other).not.toEqual(here);
});

test('two runs and a forecast share a thread without disturbing each other', async () => {
  const long = { until: 2e6, workers: 0 };
  const alone = await runVdevs(cell, long);
  const [first, second] = await Promise.all([
    runVdevs(cell, long),
    runVdevs(cell, long),
    forecastVdevs(cell, { horizon: 9e3, workers: 0 }),
  ]);
  expect([first, second]).toEqual([alone, alone]);
});

test('a twin follows a run with no fault, and has the parts that the run has', async () => {
  const run = await openVdevs(cell.replace('exponential(120 s)', 'exponential(70 s)'), {
    events: true,
    at: hour(0),
  });
  const twin = new Twin(run.twinModel);
  run.events$.subscribe((events) => twin.push(events));
  await run.play({ until: 20_000 });
  const { blocks } = await run.result();
  expect(Object.values(twin.faults)).toEqual([0, 0, 0, 0]);
  expect([run.status.output, twin.state.jobs.length]).toEqual([
    blocks.sink.variables.count,
    blocks.source.variables.made - run.status.output,
  ]);
  expect(twin.history.operations.filter(({ machine }) => machine === 'robot')).toHaveLength(
    blocks.robot.completed,
  );
  run.close();
});

describe('a checkpoint', () => {
  const moving = `${cell}
    atomic Roam { initial state Go shows busy { do move({ x: 9 * random(), y: 0, z: 0 }); then Hitch }
      state Hitch { do random() < 0.5 ? attach("base") : detach(); then Go } }
    coupled unit Cart { geometry {}; physics { speed = 0.1; acceleration = 0.02 }; roam = Roam }
    coupled unit Base { geometry { x = 3; rz = 30 } }
    coupled complex All { cell = Cell; cart = Cart; base = Base }`;

  test('from between any two steps goes on exactly as the unbroken run', async () => {
    const options = { until: 5000, workers: 0 };
    const unbroken = await runVdevs(moving, options);
    const run = await openVdevs(moving, { workers: 0 });
    for (let round = 0; round < 40; round++) {
      if (round % 4 === 0) await run.play({ until: run.status.time + 77.7 });
      else await run.step();
      const checkpoint = viaJson(await run.checkpoint());
      expect(await runVdevs(moving, { ...options, checkpoint, seed: 99 })).toEqual(unbroken);
    }
    await run.play({ until: 5000 });
    expect(await run.result()).toEqual(unbroken);
  });

  test('that does not fit is refused', async () => {
    const run = await openVdevs(cell);
    const checkpoint = await run.checkpoint();
    run.close();
    await expect(runVdevs(cell.replaceAll('Make', 'Build'), { checkpoint })).rejects.toThrow(
      'source: the block has no such "Make"',
    );
    await expect(runVdevs(moving, { checkpoint })).rejects.toThrow('it does not have "cell.source"');
    await expect(runVdevs(cell, { checkpoint: { ...checkpoint, version: 2 } })).rejects.toThrow(
      'only version 1',
    );
  });

  test('is forecast from with what remains of a duration drawn afresh', async () => {
    const source = system(
      'a = Once',
      'atomic Once { initial state Work shows busy { do uniform(0 s, 100 s); then Done }; state Done {} }',
    );
    let checkpoint;
    for (let seed = 1; !checkpoint?.blocks[1].work; seed++) {
      const run = await openVdevs(source, { seed });
      await run.play({ until: 60 });
      checkpoint = await run.checkpoint();
      run.close();
    }
    const options = { checkpoint, horizon: 40, replications: 4000 };
    const result = await forecastVdevs(source, options);
    const { mean, p10, p90 } = result.blocks.a.utilization;
    expect([mean, p10, p90]).toEqual([0.5, 0.1, 0.9].map((share) => expect.closeTo(share, 1.4)));
    expect(await forecastVdevs(source, { ...options, workers: 0 })).toEqual(result);
  });
});

describe('a run', () => {
  test('that is paced is never ahead of the clock, and pauses', async () => {
    const run = await openVdevs(cell);
    const began = performance.now();
    const leads = [];
    run.status$.subscribe(({ time }) => {
      leads.push(time - (performance.now() - began));
      if (time > 300) void run.pause();
    });
    await run.play({ speed: 1000, until: 1e6 });
    expect(Math.max(...leads)).toBeLessThanOrEqual(0);
    expect((await run.result()).time).toBe(run.status.time);
    expect(run.status.time).toBeLessThan(1e6);
    run.close();
    await expect(run.step()).rejects.toThrow('closed');
  });

  test('steps through an instant, and stands still when nothing is left', async () => {
    const run = await openVdevs(system('a = Shot(5 s); a.go => log.go'));
    const steps = [];
    for (let i = 0; i < 6; i++)
      steps.push(await run.step().then(() => [run.status.time, run.status.transitions]));
    expect(steps).toEqual([
      [0, 0],
      [5, 2],
      [5, 3],
      [5, 3],
      [5, 3],
      [5, 3],
    ]);
    run.close();
  });

  test.each([0, 1])('on %i workers reports progress, and can be aborted', async (workers) => {
    const controller = new AbortController();
    const onProgress = ({ done }) => done > 0 && controller.abort(new Error('enough'));
    await expect(
      runVdevs(cell, { until: 1e14, workers, signal: controller.signal, onProgress }),
    ).rejects.toThrow('enough');
  });

  test('gives the outline of each layer', async () => {
    const run = await openVdevs(exampleOf('devstone'), { parameters: { width: 3, depth: 2 } });
    const { members, wires } = await run.outline('top');
    expect(members.map(({ name, layer }) => [name, layer])).toEqual([
      ['inner', 'unit'],
      ['stone[1]', undefined],
      ['stone[2]', undefined],
    ]);
    expect(wires).toHaveLength(5);
    expect(wires).toContainEqual({
      from: { member: 'stone[1]', port: 'o' },
      to: { member: 'stone[2]', port: 'i' },
      isData: false,
    });
    run.close();
  });
});

describe('the command', () => {
  const folder = mkdtempSync(join(tmpdir(), 'shoptwin-'));
  const vdevs = (...args) =>
    spawnSync(process.execPath, ['dist/cli.js', 'vdevs', ...args], { encoding: 'utf8' });

  test('runs the example, in one go or by way of a checkpoint, and forecasts it', async () => {
    const saved = join(folder, 'half.json');
    expect(vdevs('run', 'examples/cell.vdevs', '--until', '1800', '--checkpoint', saved).stdout).toMatch(
      /robot +\d+% +\d+/,
    );
    const { stdout } = vdevs('run', 'examples/cell.vdevs', '--from', saved, '--until', '3600', '--json');
    expect(JSON.parse(stdout)).toEqual(await runVdevs(cell, { until: 3600 }));
    expect(vdevs('forecast', 'examples/cell.vdevs', '--from', saved, '--horizon', '600').stdout).toContain(
      '600 s on from 1,800 s',
    );
  });

  test('points at each error of a file and its imports, and fails', () => {
    writeFileSync(join(folder, 'cell.vdevs'), cell.replace('robot = Robot', 'robot = Robt'));
    writeFileSync(join(folder, 'plant.vdevs'), 'import "cell.vdevs"\ncoupled complex Plant { cell = Cel }');
    expect(vdevs('check', 'examples/cell.vdevs').status).toBe(0);
    for (const command of ['check', 'run']) {
      const { status, stderr } = vdevs(command, join(folder, 'plant.vdevs'));
      expect([status, stderr.match(/\w+\.vdevs:\d+:\d+/g)]).toEqual([
        1,
        ['cell.vdevs:42:11', 'plant.vdevs:2:32'],
      ]);
    }
    expect(vdevs('check', join(folder, 'plant.vdevs')).stderr).toContain(
      '    robot = Robt\n            ^^^^',
    );
  });
});
