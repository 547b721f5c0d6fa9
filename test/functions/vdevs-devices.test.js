/** Devices in each mode, against a device process on a real socket. */
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { forecastVdevs, openVdevs, registerDevice, runVdevs } from 'shoptwin';
import { afterAll, beforeAll, beforeEach, expect, test, vi } from 'vitest';

let device, url, heard;
beforeAll(async () => {
  device = spawn(process.execPath, ['test/device.js']);
  const lines = createInterface(device.stdout);
  url = `ws://127.0.0.1:${await once(lines, 'line')}`;
  lines.on('line', (line) => heard.push(JSON.parse(line)));
});
beforeEach(() => void (heard = []));
afterAll(() => device.stdin.end());

/** An arm that asks the device for each of these in turn, and notes when each ends and with what; -1 is a failure. */
const asking = (orders, timeout = '10 s') => `
  device arm(text): number timeout ${timeout} simulate 0.5 s giving 5
  atomic Driver {
    var left = ${JSON.stringify(orders)}, ends: [[number]] = []
    initial state Next { if length(left) > 0 -> Ask }
    state Ask shows busy { do arm(left[0]); ends = append(ends, [now / 1 s, result]); left = rest(left); on failed -> Failed; then Next }
    state Failed { ends = append(ends, [now / 1 s, -1]); left = rest(left); then Next }
  }
  atomic Clock { var ticks = 0; initial state Tick { do exponential(50 ms); ticks = ticks + 1; then Tick } }
  coupled unit Arm { geometry { model = "arm" }; driver = Driver }
  coupled system Cell { robot = Arm; clock = Clock }`;
const as = (mode) => ({ devices: { arm: { mode, url } } });
const endsOf = ({ blocks }) => blocks['robot.driver'].variables.ends;
const failuresOf = ({ log }) => log.map(({ reply }) => reply.failure);

test('a device is simulated, and sent nothing, unless its host names it as real', async () => {
  const source = asking(['quick']);
  const handler = vi.fn();
  registerDevice('arm', handler);
  for (const options of [{}, as('simulated')])
    expect(endsOf(await runVdevs(source, { until: 9, ...options }))).toEqual([[0.5, 5]]);
  await forecastVdevs(source, { horizon: 9, replications: 3 });
  await expect(forecastVdevs(source, { horizon: 9, ...as('live') })).rejects.toThrow(
    'devices: this key is not known',
  );
  await expect(runVdevs(source, { devices: { arm: { url } } })).rejects.toThrow('mode: this key is required');
  await expect(runVdevs(source, { devices: { amr: { mode: 'held', url } } })).rejects.toThrow(
    '"amr" is not a device',
  );
  expect([heard, handler.mock.calls]).toEqual([[], []]);
});

test.each([0, 1])(
  'held, on %i workers: the clock waits for the duration that the device reports',
  async (workers) => {
    const result = await runVdevs(asking(['quick', 'sweep']), { until: 20, workers, ...as('held') });
    expect(endsOf(result)).toEqual([
      [7, 42],
      [14, 42],
    ]);
    expect(result.units.robot.joints).toEqual([30, 0, 0, 0, 0, 0]);
    expect(heard[1]).toEqual({
      type: 'call',
      id: 2,
      device: 'arm',
      block: 'robot.driver',
      mode: 'held',
      time: 7,
      args: ['sweep'],
    });
  },
);

test('live: the work lasts until the answer comes, and the axes reach the twin meanwhile', async () => {
  const run = await openVdevs(asking(['sweep']), { events: true, ...as('live') });
  const angles = [];
  run.events$.subscribe((events) =>
    angles.push(...events.flatMap(({ values }) => (values?.A2 === undefined && values?.A1) || [])),
  );
  await expect(run.play({ speed: 5 })).rejects.toThrow('the speed is 1');
  const began = performance.now();
  run.events$.subscribe((events) => events.some(({ type }) => type === 'finished') && run.pause());
  await run.play({ until: 20 });
  const [[end, value]] = endsOf(await run.result());
  run.close();
  expect(value).toBe(42);
  expect(end).toBeGreaterThan(0.23);
  expect(end).toBeLessThanOrEqual((performance.now() - began) / 1000);
  expect(angles.length).toBeGreaterThan(0);
  expect([10, 20, 30]).toEqual(expect.arrayContaining(angles));
});

test('every way to fail takes "on failed", and the next call still works', async () => {
  const orders = ['fail', 'wrong', 'negative', 'babble', 'drop', 'long', 'quick'];
  const result = await runVdevs(asking(orders), { until: 60, ...as('held') });
  expect(endsOf(result).map(([, value]) => value)).toEqual([-1, -1, -1, -1, -1, -1, 42]);
  const causes = [
    'the gripper is empty',
    'it gave "heavy", and not number',
    'expected 0 or more',
    'other than JSON',
    'connection was lost',
    'timeout of 10 s',
  ];
  expect(failuresOf(result)).toEqual([...causes.map((cause) => expect.stringContaining(cause)), undefined]);
  expect(heard.map(({ args }) => args[0])).toEqual(orders);
});

test.each(['held', 'live'])('%s: an answer that is late is cancelled, and then ignored', async (mode) => {
  const result = await runVdevs(asking(['slow', 'slow'], '1 s'), { until: 3.5, ...as(mode) });
  expect(failuresOf(result)).toEqual([0, 1].map(() => 'it did not finish within its timeout of 1 s'));
  expect(endsOf(result)[0][0]).toBeGreaterThanOrEqual(1);
  await vi.waitFor(() =>
    expect(heard.map(({ type, id }) => `${type} ${id}`)).toEqual([
      'call 1',
      'cancel 1',
      'call 2',
      'cancel 2',
    ]),
  );
});

test('with no "on failed" the run stops, and a device that is gone says so without its address', async () => {
  const source = asking(['fail']).replace('on failed -> Failed; ', '');
  await expect(runVdevs(source, as('held'))).rejects.toThrow(
    'in "robot.driver", state Ask: the device "arm" failed: the gripper is empty.',
  );
  const other = spawn(process.execPath, ['test/device.js']);
  const port = String(await once(other.stdout, 'data')).trim();
  other.stdin.end();
  await once(other, 'exit');
  const { message } = await runVdevs(source, {
    devices: { arm: { mode: 'held', url: `ws://me:secret@127.0.0.1:${port}` } },
  }).catch((error) => error);
  expect(message).toContain('it cannot be reached');
  expect(message).not.toContain('secret');
});

test.each(['held', 'live'])('a %s run replays exactly from its log, with nothing sent', async (mode) => {
  const source = asking(['sweep', 'fail', 'drop', 'wrong', 'sweep', 'slow', 'slow']);
  const until = mode === 'live' ? 1.5 : 14.6;
  const real = await runVdevs(source, { until, ...as(mode) });
  await vi.waitFor(() => expect(heard.filter(({ type }) => type === 'call')).toHaveLength(real.log.length));
  const calls = real.log.length;
  const replay = JSON.parse(JSON.stringify(real.log));
  expect(await runVdevs(source, { until, replay, ...as(mode === 'live' ? 'simulated' : mode) })).toEqual(
    real,
  );
  expect(heard.filter(({ type }) => type === 'call')).toHaveLength(calls);
  await expect(runVdevs(asking(['quick']), { until, replay })).rejects.toThrow('the log has no such call');
});

test('a call that was under way at a checkpoint is never sent again', async () => {
  const source = asking(['slow']);
  const run = await openVdevs(source, as('live'));
  await run.play({ until: 0.2 });
  await vi.waitFor(() => expect(heard).toHaveLength(1));
  const checkpoint = await run.checkpoint();
  run.close();
  expect(endsOf(await runVdevs(source, { checkpoint, until: 0.3, ...as('live') }))).toEqual([[0.2, -1]]);
  expect(endsOf(await runVdevs(source, { checkpoint, until: 9 }))).toEqual([[0.5, 5]]);
  await vi.waitFor(() => expect(heard.map(({ type }) => type)).toEqual(['call', 'cancel']));
});

test("a program's own device is called like any other", async () => {
  registerDevice('arm', ({ args: [order] }) =>
    order === 'a' ? { duration: 2, value: 8 } : Promise.reject(new Error('jammed')),
  );
  const result = await runVdevs(asking(['a', 'b']), { until: 9, devices: { arm: 'held' } });
  expect([endsOf(result)[0], failuresOf(result)]).toEqual([
    [2, 8],
    [undefined, 'jammed'],
  ]);
});

test('the command uses a device, and replays its log', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'shoptwin-'));
  const [file, log] = ['arm.vdevs', 'log.json'].map((name) => join(folder, name));
  writeFileSync(file, asking(['quick', 'fail']));
  const run = async (...flags) =>
    JSON.parse(
      (
        await promisify(execFile)(process.execPath, [
          'dist/cli.js',
          'vdevs',
          'run',
          file,
          '--until',
          '20',
          '--json',
          ...flags,
        ])
      ).stdout,
    );
  const real = await run('--device', `arm=held@${url}`, '--log', log);
  expect(endsOf(real)[0]).toEqual([7, 42]);
  expect(await run('--replay', log)).toEqual(real);
});
