/** Pages that follow a real Mosquitto over its WebSocket. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { createInterface } from 'node:readline';
import mqtt from 'mqtt';
import tahu from 'sparkplug-payload';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { Simulation, Twin } from '../../dist/index.js';
import { startBrowser } from '../browser.js';
import { startMosquitto } from '../servers.js';
import { example, exampleState } from '../shops.js';

let site, broker;
beforeAll(async () => ([site, broker] = await Promise.all([startBrowser(), startMosquitto()])));
afterAll(() => Promise.all([site.stop(), broker.stop()]));

const before = () => addEventListener('twin-change', ({ detail }) => (window.state = detail));
const read = (page, get) => expect.poll(() => page.evaluate(get), { timeout: 40_000 });
const connected = (page) => read(page, () => document.querySelector('twin-shop').connected);
const stateOf = (page) => read(page, () => JSON.parse(JSON.stringify(window.state ?? null)));

async function publish(topic, payloads) {
  const client = await mqtt.connectAsync(broker.url);
  for (const payload of payloads) await client.publishAsync(topic, payload, { qos: 1 });
  await client.endAsync();
}

/** A way to the broker that can be cut. */
async function startRelay() {
  const relay = { isOpen: true, sockets: [] };
  const server = createServer((near) => {
    if (!relay.isOpen) return near.destroy();
    const far = connect(new URL(broker.socketUrl).port, '127.0.0.1');
    relay.sockets.push(near, far);
    for (const [one, other] of [
      [near, far],
      [far, near],
    ])
      one.on('error', () => other.destroy()).pipe(other);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return Object.assign(relay, { url: `ws://127.0.0.1:${server.address().port}` });
}

test.each([
  ['module', '<script type="module" src="/dist/shoptwin.js"></script>'],
  ['classic script', '<script src="/dist/shoptwin.classic.js"></script>'],
])(
  'the %s loses nothing to a dropped socket or a broker restart, under a strict policy',
  async (_, script) => {
    const events = new Simulation(example, { state: exampleState }).runUntil(8);
    const texts = events.map((event, id) => JSON.stringify({ ...event, id }));
    const relay = await startRelay();
    const page = await site.open(
      `${script}<twin-shop model="/examples/shop.json" state="/examples/shop-state.json" feed="${relay.url}" topic="a/#, b"></twin-shop>`,
      { before, policy: `default-src 'self'; connect-src 'self' ${relay.url}` },
    );
    await connected(page).toBe(true);
    await publish('a/1', texts.slice(0, 50));

    relay.isOpen = false;
    for (const socket of relay.sockets) socket.destroy();
    await connected(page).toBe(false);
    await publish('b', texts.slice(40, 100));
    await broker.stop();
    await broker.start();
    await publish('b', texts.slice(100));
    relay.isOpen = true;

    const twin = new Twin(example, exampleState);
    twin.push(events);
    await stateOf(page).toEqual(JSON.parse(JSON.stringify(twin.state)));
    expect(await page.evaluate(() => window.violations)).toEqual([]);
    expect(site.requests.filter((path) => path.includes('sparkplug'))).toEqual([]);
    await page.close();
  },
);

test("a Sparkplug device's birth sets its machine, and its node's death makes that stale", async () => {
  const rules = [{ type: 'status', topic: 'G/N/{machine}/Mode', values: { 3: 'down' } }];
  site.files.set('/mapping.json', { body: JSON.stringify({ rules }) });
  const page = await site.open(
    `<script type="module" src="/dist/shoptwin.js"></script>
    <twin-shop model="/examples/shop.json" feed="${broker.socketUrl}" topic="spBv1.0/#" mapping="/mapping.json"></twin-shop>`,
    { before, policy: `default-src 'self'; connect-src 'self' ${broker.socketUrl}` },
  );
  const send = (topic, seq, metrics) =>
    publish(`spBv1.0/G/${topic}`, [
      Buffer.from(tahu.get('spBv1.0').encodePayload({ timestamp: Date.now(), seq, metrics })),
    ]);
  const session = [{ name: 'bdSeq', type: 'UInt64', value: 1 }];
  await connected(page).toBe(true);
  await send('NBIRTH/N', 0, session);
  await send('DBIRTH/N/M2', 1, [{ name: 'Mode', type: 'Int32', value: 3 }]);
  await stateOf(page).toMatchObject({ machines: { M2: { status: 'down' } } });
  await send('NDEATH/N', undefined, session);
  await stateOf(page).toMatchObject({ machines: { M2: { staleSince: expect.any(String) } } });
  expect(await page.evaluate(() => [...window.errors, ...window.violations])).toEqual([]);
  await page.close();
});

test('the demo follows the example shop as it is played to the broker', async () => {
  const page = await site.open(undefined, { path: '/demo/plant.html', before });
  await page.getByLabel('Address').fill(broker.socketUrl);
  await page.getByRole('button', { name: 'Connect' }).click();
  await page.getByText('Connected.').waitFor();
  const client = await mqtt.connectAsync(broker.url);
  const player = spawn(process.execPath, ['examples/play-shop.js', '3600']);
  onTestFinished(() => (player.kill(), client.endAsync(true)));
  createInterface(player.stdout).on('line', (line) => client.publish('shop/events', line, { qos: 1 }));
  await read(page, () => window.results.at(-1)?.jobs.length > 3).toBe(true);
  expect(await page.evaluate(() => [...window.errors, ...window.violations])).toEqual([]);
  await page.close();
});
