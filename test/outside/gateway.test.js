/** The gateway behind a real Mosquitto. Its state is compared with that of a twin that got each event directly. */
import mqtt from 'mqtt';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { eventsOf, fileOf, folder, follow, read, rounded, serve, SHOP, stateAfter } from '../gateway.js';
import { secureListener, startMosquitto } from '../servers.js';
import { until } from '../sources.js';

const model = read(SHOP);
const events = eventsOf(model, 6000);
const someTwice = events.flatMap((event, i) => (i % 7 === 0 ? [event, events[i >> 1]] : event));
const expected = stateAfter(model, events);

let broker;
beforeAll(async () => (broker = await startMosquitto()));
afterAll(() => broker.stop());

async function plant(topic, url = broker.url) {
  const client = await mqtt.connectAsync(broker.url, { reconnectPeriod: 100 });
  client.on('error', () => {});
  onTestFinished(() => client.endAsync(true));
  const send = (text, to = topic) => client.publishAsync(to, text, { qos: 1 });
  const publish = async (list) => {
    for (const event of list) await send(JSON.stringify(event));
  };
  return { client, send, publish, args: [SHOP, '--mqtt', url, '--topic', `${topic}/#`, '--data', folder()] };
}

/** The most bytes that it may have in a file, which acts as a full disk. */
const limit = ({ pid }, bytes) => execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`]);
const stored = (gateway) => until(async () => (await gateway.get('health')).stored);
const state = (gateway) => until(() => gateway.get('state'));

test('killed three times while events keep coming, it loses none and counts none twice', async () => {
  const { publish, args } = await plant('killed');
  let gateway = await serve(args);
  for (let from = 0; from < 6000; from += 2000) {
    const publishing = publish(someTwice.slice(from, from + 2000));
    await stored(gateway).toBeGreaterThan(200);
    await gateway.stop('SIGKILL');
    [gateway] = await Promise.all([serve(args), publishing]);
  }
  await publish(someTwice.slice(6000));
  await state(gateway).toEqual(expected);
  const lines = (await (await fetch(`${gateway.url}/api/history`)).text()).trim().split('\n');
  const ids = lines.flatMap((line) => JSON.parse(line).events.map(({ id }) => id));
  expect([...new Set(ids)]).toEqual(events.map(({ id }) => id));
});

test('it goes on after the broker restarts, and so does a page', async () => {
  const { publish, args } = await plant('restart');
  const gateway = await serve(args);
  const page = await follow(gateway);
  await publish(someTwice.slice(0, 3000));
  await broker.stop();
  await until(async () => (await gateway.get('health')).sources.mqtt.isConnected).toBe(false);
  expect((await fetch(`${gateway.url}/api/health`)).status).toBe(503);
  await broker.start();
  await publish(someTwice.slice(3000));
  await state(gateway).toEqual(expected);
  await until(page.state).toEqual(rounded(expected));
});

test('it goes on after its socket is cut mid-stream', async () => {
  let cuts = 0;
  const relay = createServer((near) => {
    const far = connect(broker.port, '127.0.0.1');
    const cut = () => [near, far].forEach((socket) => socket.destroy());
    for (const socket of [near, far]) socket.on('error', cut).on('close', cut);
    near.pipe(far).pipe(near);
    far.on('data', () => far.bytesRead > 50_000 && cuts < 2 && ++cuts && cut());
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void relay.close());
  await once(relay, 'listening');
  const { publish, args } = await plant('cut', `mqtt://127.0.0.1:${relay.address().port}`);
  const gateway = await serve(args);
  await publish(someTwice);
  await state(gateway).toEqual(expected);
  expect(cuts).toBe(2);
});

test.each(['recovers', 'is killed'])(
  'on a full disk it acknowledges nothing, and loses nothing if it %s',
  async (end) => {
    const { publish, args } = await plant(`full/${end}`);
    let gateway = await serve(args);
    await publish(events.slice(0, 1000));
    await stored(gateway).toBe(1000);
    limit(gateway, 1);
    await publish(events.slice(1000));
    await until(async () => (await gateway.get('health')).failures.store).toMatch(/disk full/);
    expect((await gateway.post(events[1000])).status).toBe(503);
    expect(await gateway.get('state')).toEqual(stateAfter(model, events.slice(0, 1000)));
    if (end === 'recovers') limit(gateway, 'unlimited');
    else gateway = await gateway.stop('SIGKILL').then(() => serve(args));
    await state(gateway).toEqual(expected);
    expect((await gateway.get('health')).ok).toBe(true);
  },
);

test('when too much waits for a full disk it leaves the broker, and comes back for the rest', async () => {
  const { send, args } = await plant('flood');
  const many = eventsOf(model, 230_000);
  const gateway = await serve(args);
  limit(gateway, 1);
  for (let from = 0; from < many.length; from += 1000)
    await send(JSON.stringify(many.slice(from, from + 1000)));
  await until(async () => (await gateway.get('health')).sources.mqtt.isConnected).toBe(false);
  limit(gateway, 'unlimited');
  await state(gateway).toEqual(stateAfter(model, many));
});

test('malformed messages are counted with their causes, and the feed goes on', async () => {
  const { send, publish, args } = await plant('malformed');
  const gateway = await serve(args);
  for (const bad of [
    '{"at":',
    Buffer.from([0xff, 0xfe]),
    'null',
    JSON.stringify({ type: 'down', at: events[0].at, machine: 'M99' }),
  ])
    await send(bad);
  await publish(events.slice(0, 50));
  await state(gateway).toEqual(stateAfter(model, events.slice(0, 50)));
  const { count, latest } = (await gateway.get('health')).malformed;
  expect(count).toBe(4);
  expect(latest.map(({ cause }) => cause).join()).toMatch(/not JSON.*not UTF-8.*"M99" is not a machine/s);
});

test("a counter's last reading is stored with its events, so parts made during a restart are counted", async () => {
  const { send, args } = await plant('tags');
  args.push('--mapping', fileOf({ rules: [{ type: 'count', topic: 'tags/{machine}/count' }] }));
  let gateway = await serve(args);
  for (const count of ['100', '102']) await send(count, 'tags/M1/count');
  await stored(gateway).toBeGreaterThan(0);
  await gateway.stop('SIGKILL');
  await send('105', 'tags/M1/count');
  gateway = await serve(args);
  const quantities = async () =>
    (await (await fetch(`${gateway.url}/api/history`)).text()).match(/(?<="produced"[^}]*"quantity":)\d+/g);
  await until(quantities).toEqual(['2', '3']);
});

test('it publishes forecasts when told to, does not read them back, and never shows a password', async () => {
  const { client, publish, args } = await plant('out', broker.url.replace('//', '//works:hush-hush@'));
  const gateway = await serve([
    ...args,
    '--publish',
    'out/forecast',
    '--every',
    '0.1',
    '--replications',
    '5',
  ]);
  let latest;
  await client.on('message', (_, payload) => (latest = JSON.parse(payload))).subscribeAsync('out/forecast');
  await publish(events.slice(0, 100));
  const { jobs } = stateAfter(model, events.slice(0, 100));
  await until(() => latest?.forecast.jobs.map(({ id }) => id)).toEqual(jobs.map(({ id }) => id));
  const health = await gateway.get('health');
  expect(health.malformed.count).toBe(0);
  expect(gateway.output() + JSON.stringify(health)).not.toContain('hush');
});

test('it reaches a broker by TLS, with a certificate and a login from its environment', async () => {
  const { settings, port, username, password, certFile, keyFile } = await secureListener();
  const secure = await startMosquitto(settings);
  onTestFinished(() => secure.stop());
  const files = ['--ca', certFile, '--cert', certFile, '--key', keyFile];
  const gateway = await serve([SHOP, '--mqtt', `mqtts://127.0.0.1:${port}`, '--topic', 'shop', ...files], {
    SHOPTWIN_MQTT_USERNAME: username,
    SHOPTWIN_MQTT_PASSWORD: password,
  });
  const client = await mqtt.connectAsync(secure.url, { username, password });
  await client.publishAsync('shop', JSON.stringify(events), { qos: 1 });
  await client.endAsync();
  await state(gateway).toEqual(expected);
  expect(gateway.output() + JSON.stringify(await gateway.get('health'))).not.toMatch(/p@ss|PRIVATE/);
});
