/** What the gateway keeps, through kills, upgrades and changes of model. */
import sqlite from 'node-sqlite3-wasm';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Twin } from 'shoptwin';
import { expect, test } from 'vitest';
import {
  eventsOf,
  fileOf,
  folder,
  follower,
  plain,
  read,
  rounded,
  serve,
  SHOP,
  spoiled,
  stateAfter,
} from '../gateway.js';
import { until } from '../sources.js';

const model = read(SHOP);
const events = eventsOf(model, 3000);

function query(data, sql) {
  const database = new sqlite.Database(join(data, 'shoptwin.sqlite'));
  database.exec('PRAGMA locking_mode = EXCLUSIVE');
  const rows = database.all(sql);
  database.close();
  return rows;
}

async function replay({ url }, search = '') {
  const client = follower();
  for (const line of (await (await fetch(`${url}/api/history${search}`)).text()).trim().split('\n'))
    client.take(JSON.parse(line));
  return client;
}

test.each(['shop', 'gearbox', 'workshop'])(
  'the %s example equals an unbroken twin across checkpoints and kills',
  async (name) => {
    const path = `examples/${name}.json`;
    const all = spoiled(eventsOf(read(path), 6000, '2027-01-04T08:00:00Z'));
    const args = [path, '--http', '--data', folder()];
    const twin = new Twin(read(path));
    // An orderly stop writes a checkpoint, and a kill leaves batches after it.
    for (const signal of ['SIGTERM', 'SIGKILL', 'SIGTERM', 'SIGKILL']) {
      const gateway = await serve(args);
      for (let post = 0; post < 8; post++) {
        const some = all.splice(0, 197);
        twin.push(some);
        await gateway.post(some);
        expect(await gateway.get('state')).toEqual(plain(twin.state));
      }
      await gateway.stop(signal);
    }
    expect(twin.faults.late * twin.faults.contradictory * twin.faults.repeated).toBeGreaterThan(0);
  },
);

test('after an upgrade it does without the checkpoint, and still knows the ids', async () => {
  const data = folder();
  let gateway = await serve([SHOP, '--http', '--data', data]);
  await gateway.post(events);
  await gateway.stop();
  query(data, "UPDATE checkpoint SET build = 'another', twin = x'00'");
  gateway = await serve([SHOP, '--http', '--data', data]);
  await gateway.post({ type: 'down', machine: 'M1', at: events.at(-1).at, id: events[0].id });
  expect(await gateway.get('state')).toEqual(stateAfter(model, events));
});

test('a folder that is in use is refused, and so is a newer format, which is left as it was', async () => {
  const data = folder();
  const args = [SHOP, '--http', '--data', data];
  const first = await serve(args);
  await expect(serve(args)).rejects.toThrow(/status 1.*another gateway is using it/);
  expect((await first.post(events[0])).status).toBe(200);
  expect(await first.stop()).toEqual([0, null]);
  query(data, 'PRAGMA user_version = 2');
  const before = readFileSync(join(data, 'shoptwin.sqlite'));
  await expect(serve(args)).rejects.toThrow(/format 2/);
  expect(readFileSync(join(data, 'shoptwin.sqlite')).equals(before)).toBe(true);
});

test('a changed model carries the state over; one that does not fit is refused until --reset', async () => {
  const flags = ['--http', '--data', folder()];
  let gateway = await serve([SHOP, ...flags]);
  await gateway.post(events);
  await gateway.stop('SIGKILL');
  const larger = { ...model, machines: [...model.machines, { id: 'Saw' }] };
  gateway = await serve([fileOf(larger), ...flags]);
  const down = { type: 'down', machine: 'Saw', at: events.at(-1).at };
  await gateway.post([events[0], down]);
  const expected = rounded(stateAfter(larger, [...events, down]));
  expect(rounded(await gateway.get('state'))).toEqual(expected);
  expect((await replay(gateway)).state()).toEqual(expected);
  await gateway.stop('SIGKILL');

  await expect(serve([SHOP, ...flags])).rejects.toThrow(/model has changed.*Saw.*--reset/s);
  gateway = await serve([SHOP, ...flags, '--reset']);
  expect((await gateway.get('state')).jobs).toEqual([]);
  expect((await replay(gateway)).frames.flatMap((frame) => frame.events)).toEqual([...events, down]);
});

test('--state is where a new folder starts, and does not undo what followed', async () => {
  const args = [SHOP, '--http', '--data', folder(), '--state', 'examples/shop-state.json'];
  const { at, jobs } = read('examples/shop-state.json');
  const gateway = await serve(args);
  await gateway.post({ type: 'completed', at, job: jobs[0].id });
  await gateway.stop('SIGKILL');
  expect((await (await serve(args)).get('state')).jobs).toHaveLength(jobs.length - 1);
});

test('the history begins with the state at "from", and ends with that at "to"', async () => {
  const gateway = await serve([SHOP, '--http']);
  for (let from = 0; from < 3000; from += 300) await gateway.post(events.slice(from, from + 300));
  const [from, to] = [events[1000].at, events[2000].at];
  const by = (instant) =>
    rounded(
      stateAfter(
        model,
        events.filter(({ at }) => Date.parse(at) <= Date.parse(instant)),
      ),
    );
  const { frames, state } = await replay(gateway, `?from=${from}&to=${to}`);
  expect(frames[0].model).toEqual(model);
  expect(rounded(frames[0].state)).toEqual(by(from));
  expect(state()).toEqual(by(to));
  expect((await gateway.get('history?from=yesterday')).error).toMatch(/"from" is not an instant/);
});

test('the retention deletes old batches, and neither the state nor the ids', async () => {
  const data = folder();
  const args = [SHOP, '--http', '--data', data, '--retention', '0'];
  const many = eventsOf(model, 12_000);
  let gateway = await serve(args);
  await gateway.post(many.slice(0, 11_000));
  await until(async () => (await replay(gateway)).frames.length).toBe(1);
  await gateway.post(many.slice(11_000));
  await gateway.stop('SIGKILL');
  gateway = await serve(args);
  await gateway.post(many.slice(0, 10));
  expect(await gateway.get('state')).toEqual(stateAfter(model, many));
  expect((await gateway.get('health')).repeatedIds).toBe(10);
  await gateway.stop();
  expect(query(data, 'SELECT json_array_length(events) AS count FROM batches')).toEqual([{ count: 1000 }]);
});

test('a forecast from before a kill is served, and scored, after it', async () => {
  const args = [SHOP, '--http', '--data', folder()];
  let gateway = await serve([...args, '--every', '0.1', '--replications', '20', '--horizon', '8']);
  await gateway.post(events.slice(0, 500));
  const { jobs } = stateAfter(model, events.slice(0, 500));
  await until(async () => (await gateway.get('forecast')).forecast?.jobs.length).toBe(jobs.length);
  const { forecast } = await gateway.get('forecast');
  await gateway.stop('SIGKILL');
  await (gateway = await serve(args)).post(events.slice(500));
  await gateway.stop();
  gateway = await serve(args);
  expect(await gateway.get('forecast')).toMatchObject({ forecast, trackRecord: { jobs: jobs.length } });
  expect((await gateway.get('forecasts'))[0].jobs).toHaveLength(jobs.length);
});

test('with no source it simulates, but never into the folder of a real shop', async () => {
  const [simulated, real] = [folder(), folder()];
  let gateway = await serve(['--speed', '36000', '--data', simulated]);
  await until(async () => (await gateway.get('state')).jobs.length).toBeGreaterThan(0);
  expect((await gateway.post(events[0])).status).toBe(409);
  await gateway.stop();
  await expect(serve(['--http', '--data', simulated])).rejects.toThrow(/holds a simulated shop/);
  await (await serve(['--http', '--data', real])).stop();
  gateway = await serve(['--data', real]);
  expect((await gateway.get('health')).sources).toEqual({});
});
