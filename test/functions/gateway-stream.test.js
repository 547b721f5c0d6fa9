/** Whenever a client joins, and however it reads, it comes to the gateway's state. */
import { expect, test } from 'vitest';
import {
  eventsOf,
  folder,
  follow,
  follower,
  read,
  rounded,
  serve,
  SHOP,
  spoiled,
  stateAfter,
} from '../gateway.js';
import { until } from '../sources.js';

const model = read(SHOP);
const events = eventsOf(model, 2000);
const statesIn = ({ frames }) => frames.filter(({ state }) => state).length;
const caughtUp = async (gateway, client) => until(client.cursor).toBe((await gateway.get('health')).cursor);

test.each(['shop', 'gearbox', 'workshop'])(
  'late joiners of the %s example equal a twin that saw all of a spoiled feed',
  async (name) => {
    const path = `examples/${name}.json`;
    const all = spoiled(eventsOf(read(path), 1000, '2027-01-04T08:00:00Z'));
    const gateway = await serve([path, '--http']);
    const [clients, states] = [[], new Map()];
    for (let post = 0; all.length > 0; post++) {
      await gateway.post(all.splice(0, 11));
      states.set((await gateway.get('health')).cursor, rounded(await gateway.get('state')));
      // A joiner also has the others sent a frame.
      const client = await follow(gateway);
      if (post % 8 === 0) clients.push(client);
      else client.socket.close();
    }
    for (const client of clients) {
      await caughtUp(gateway, client);
      const again = follower();
      for (const frame of client.frames) {
        again.take(frame);
        expect(again.state()).toEqual(states.get(frame.cursor));
      }
    }
  },
);

test('a client resumes with just what it missed, less the repeats; but not from the cursor of another store', async () => {
  const [gateway, other] = await Promise.all([serve([SHOP, '--http']), serve([SHOP, '--http'])]);
  for (const one of [gateway, other]) await one.post(events.slice(0, 500));
  const client = await follow(gateway);
  client.socket.terminate();
  expect((await follow(other, follower(), client.cursor())).frames[0]).toHaveProperty('model', model);
  await gateway.post(events.slice(0, 1000));
  await follow(gateway, client);
  await gateway.post(events.slice(900));
  await caughtUp(gateway, client);
  expect(statesIn(client)).toBe(1);
  expect(client.frames.flatMap((frame) => frame.events)).toEqual(events.slice(500));
  expect(client.state()).toEqual(rounded(stateAfter(model, events)));
});

test('after a restart, a client that is behind gets a state, and one that is current does not', async () => {
  const args = [SHOP, '--http', '--data', folder()];
  let gateway = await serve(args);
  await gateway.post(events.slice(0, 500));
  const behind = await follow(gateway);
  behind.socket.terminate();
  await gateway.post(events.slice(500));
  const current = await follow(gateway);
  await gateway.stop('SIGKILL');
  gateway = await serve(args);
  for (const client of [behind, current])
    expect((await follow(gateway, client)).state()).toEqual(rounded(stateAfter(model, events)));
  expect([behind, current].map(statesIn)).toEqual([2, 1]);
});

test('an event that is only out of order costs a state to those who joined after its time, and to no other', async () => {
  const release = (job, hour) => ({ type: 'released', job, product: 'A', at: `2020-03-02T${hour}:00:00Z` });
  const gateway = await serve([SHOP, '--http']);
  await gateway.post(release('J1', 10));
  const early = await follow(gateway);
  await gateway.post(release('J2', 12));
  const late = await follow(gateway);
  await gateway.post({
    type: 'started',
    job: 'J1',
    step: 'machining',
    machine: 'M1',
    at: '2020-03-02T11:00:00Z',
  });
  for (const client of [early, late]) await until(client.state).toEqual(rounded(await gateway.get('state')));
  expect([early, late].map(statesIn)).toEqual([1, 2]);
});

test('server-sent events have the same frames, resume by Last-Event-ID, and go on when nothing happens', async () => {
  const gateway = await serve([SHOP, '--http']);
  const client = follower();
  async function read(count, headers) {
    const { body } = await fetch(`${gateway.url}/api/stream`, { headers });
    let text = '';
    for await (const part of body.pipeThrough(new TextDecoderStream()))
      if ((text += part).split('\n\n').length > count) break;
    for (const [, id, data] of text.matchAll(/^id: (.*)\ndata: (.*)\n\n/gm)) {
      client.take(JSON.parse(data));
      expect(id).toBe(client.cursor());
    }
  }
  await gateway.post(events.slice(0, 500));
  await read(1);
  await gateway.post(events.slice(500));
  await read(2, { 'Last-Event-ID': client.cursor() });
  expect(client.frames.map((frame) => frame.events.length)).toEqual([0, 1500, 0]);
  expect(client.state()).toEqual(rounded(stateAfter(model, events)));
});

test('a client that stops reading holds up no other, is not queued everything, and catches up', async () => {
  const gateway = await serve([SHOP, '--http']);
  // Long ids fill the system's buffers and the gateway's with fewer events.
  const many = eventsOf(model, 160_000).map((event) => ({ ...event, id: event.id.padEnd(100, '.') }));
  await gateway.post(many[0]);
  const [slow, quick] = [await follow(gateway), await follow(gateway)];
  slow.socket.pause();
  for (let from = 1; from < many.length; from += 2000) {
    await gateway.post(many.slice(from, from + 2000));
    await caughtUp(gateway, quick);
  }
  slow.socket.resume();
  await caughtUp(gateway, slow);
  const received = ({ frames }) => frames.flatMap((frame) => frame.events).length;
  expect(received(quick)).toBe(many.length - 1);
  expect(received(slow)).toBeLessThan(many.length / 2);
  expect(slow.state()).toEqual(rounded(await gateway.get('state')));
});
