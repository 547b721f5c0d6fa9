/** The MQTT source and publisher, against a real Mosquitto. */
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { mqttPublisher, mqttSource } from '@shoptwin/core/live/mqtt/source.js';
import mqtt from 'mqtt';
import { expect, onTestFinished, test, vi } from 'vitest';
import { secureListener, startMosquitto } from '../servers.js';
import { listen, until } from '../sources.js';

const upTo = (count, from = 0) => Array.from({ length: count - from }, (_, i) => from + i);

async function startBroker(more) {
  const broker = await startMosquitto(more);
  onTestFinished(() => broker.stop());
  const send = async (topic, payloads, options) => {
    const client = await mqtt.connectAsync(broker.url, options);
    for (const payload of payloads)
      await client.publishAsync(topic, typeof payload === 'number' ? `${payload}` : payload, {
        qos: 1,
        ...options,
      });
    await client.endAsync();
  };
  return { ...broker, send };
}

/** Stands before a broker. `admit` sees each connection's first packet, and may answer it instead. */
async function startRelay(port, admit = () => true) {
  const pairs = [];
  const server = createServer((near) => {
    near.on('error', () => {});
    near.once('data', (first) => {
      if (!admit(first, near)) return;
      const far = connect(port, '127.0.0.1').on('error', () => {});
      far.write(first);
      near.pipe(far).pipe(near);
      pairs.push([near, far]);
    });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const cut = () => pairs.flat().forEach((socket) => socket.destroy());
  onTestFinished(() => void (cut(), server.close()));
  const freeze = () => pairs.flat().forEach((socket) => socket.unpipe());
  return { url: `mqtt://127.0.0.1:${server.address().port}`, cut, freeze };
}

test.each(['url', 'socketUrl'])(
  'by its %s: retained is standing, and bad payloads are reported',
  async (key) => {
    const broker = await startBroker();
    await broker.send('shop/saw', ['RUN'], { retain: true });
    const heard = listen(mqttSource({ url: broker[key], topics: ['shop/#'] }));
    await heard.connected();
    await broker.send('other', ['1']);
    await broker.send('shop/saw', ['{"cut', Buffer.from([0xff, 0xfe]), '', '{"n":3}'], { retain: true });
    await until(heard.messages).toEqual([
      { topic: 'shop/saw', value: 'RUN', isStanding: true },
      { topic: 'shop/saw', value: { n: 3 } },
    ]);
    expect(heard.faults()).toEqual([
      expect.stringContaining('not JSON'),
      expect.stringContaining('not UTF-8'),
    ]);
    expect(heard.news.some(({ acknowledge }) => acknowledge)).toBe(false);
  },
);

test.each(['url', 'socketUrl'])(
  'by its %s: thousands come unacknowledged, and only those come again',
  async (key) => {
    const broker = await startBroker();
    const options = { url: broker[key], topics: ['n'], clientId: 'gateway' };
    const first = listen(mqttSource(options));
    await first.connected();
    await broker.send('n', upTo(3000));
    await until(first.values).toEqual(upTo(3000));
    // 2,000 is left out, so those after it must wait.
    const receipts = first.news.flatMap(({ acknowledge }) => acknowledge ?? []);
    receipts
      .toSpliced(2000, 1)
      .reverse()
      .forEach((acknowledge) => acknowledge());
    first.stop();
    await broker.send('n', upTo(3100, 3000));
    await until(listen(mqttSource(options)).values).toEqual(upTo(3100, 2000));
  },
);

test('a malformed message can be acknowledged', async () => {
  const broker = await startBroker();
  const options = { url: broker.url, topics: ['n'], clientId: 'gateway' };
  const first = listen(mqttSource(options));
  await first.connected();
  await broker.send('n', ['[', 1]);
  await until(first.values).toEqual([1]);
  first.news.find(({ malformed }) => malformed).acknowledge();
  first.stop();
  await broker.send('n', [2]);
  const second = listen(mqttSource(options));
  await until(second.values).toEqual([1, 2]);
  expect(second.faults()).toEqual([]);
});

test("a dead connection's acknowledgements are not sent on the next", async () => {
  const broker = await startBroker();
  const relay = await startRelay(broker.port);
  const heard = listen(mqttSource({ url: relay.url, topics: ['n'], clientId: 'gateway' }));
  await heard.connected();
  await broker.send('n', [1, 2]);
  await until(heard.values).toEqual([1, 2]);
  const late = heard.news.flatMap(({ acknowledge }) => acknowledge ?? []);
  relay.cut();
  await until(heard.values).toEqual([1, 2, 1, 2]);
  late.forEach((acknowledge) => acknowledge());
  await broker.send('n', [3]);
  await until(() => heard.values().at(-1)).toBe(3);
  relay.cut();
  await until(heard.values).toEqual([1, 2, 1, 2, 3, 1, 2, 3]);
});

test('nothing is lost across a restart of the broker', async () => {
  const broker = await startBroker();
  const heard = listen(mqttSource({ url: broker.url, topics: ['n'], clientId: 'gateway' }));
  await heard.connected();
  await broker.send('n', [1]);
  await until(heard.values).toEqual([1]);
  await broker.stop();
  await until(() => heard.causes().join()).toContain('ECONNREFUSED');
  await broker.start();
  await broker.send('n', [2]);
  await until(heard.values).toEqual([1, 1, 2]);
  await heard.connected(2);
});

test('a connection that goes silent is given up', async () => {
  const relay = await startRelay((await startBroker()).port);
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const news = [];
  const subscription = mqttSource({ url: relay.url, topics: ['n'] }).subscribe((item) => news.push(item));
  onTestFinished(() => subscription.unsubscribe());
  while (news.length < 1) await new Promise((resolve) => setTimeout(resolve, 10));
  relay.freeze();
  vi.advanceTimersByTime(30_000);
  vi.useRealTimers();
  await until(() => news.map(({ isConnected, cause }) => cause ?? isConnected)).toEqual([
    true,
    'The broker stopped answering.',
    true,
  ]);
});

test.each([
  ['says so', [0x20, 2, 0, 1]],
  ['hangs up', []],
])('a broker that has only MQTT 3.1.1, and %s, is spoken to in that', async (_, answer) => {
  const broker = await startBroker();
  const relay = await startRelay(
    broker.port,
    (packet, socket) => packet[packet.indexOf('MQTT') + 4] === 4 || !socket.end(Buffer.from(answer)),
  );
  const heard = listen(mqttSource({ url: relay.url, topics: ['n'], clientId: 'gateway' }));
  await heard.connected();
  await broker.send('n', upTo(50));
  // Mosquitto's max_inflight_messages is 20, so the rest come only if the first are acknowledged.
  await until(() => (heard.news.forEach(({ acknowledge }) => acknowledge?.()), heard.values())).toEqual(
    upTo(50),
  );
  expect(heard.causes()).toEqual([]);
});

test('TLS, a client certificate and a password work, and a refusal does not give them away', async () => {
  const { settings, port, username, password, certFile, keyFile } = await secureListener();
  const broker = await startBroker(settings);
  await broker.send('n', [7], { username, password, retain: true });
  const [cert, key] = [certFile, keyFile].map((file) => readFileSync(file, 'utf8'));
  const good = { url: `mqtts://127.0.0.1:${port}`, topics: ['n'], ca: cert, cert, key };
  const inUrl = (secret) => good.url.replace('//', `//twin:${encodeURIComponent(secret)}@`);

  await until(listen(mqttSource({ ...good, username, password })).values).toEqual([7]);
  await until(listen(mqttSource({ ...good, url: inUrl(password) })).values).toEqual([7]);
  for (const [options, cause] of [
    [{ url: inUrl('wrong-secret') }, /Not authorized/],
    [{ username, password, ca: undefined }, /self.signed/],
    [{ username, password, cert: undefined, key: undefined }, /./],
    [{ username, password, key: 'not-a-secret-key' }, /./],
  ]) {
    const heard = listen(mqttSource({ ...good, ...options }));
    await until(() => heard.causes()[1]).toMatch(cause);
    expect(heard.news.every(({ isConnected }) => isConnected === false)).toBe(true);
    expect(JSON.stringify(heard.news)).not.toMatch(/secret|p@ss|PRIVATE/);
  }
});

test('a bad URL or topic is refused at once, and the URL is not quoted', () => {
  for (const url of ['http://twin:secret@127.0.0.1', 'mqtt://twin:secret@127.0.0.1:port', 'mqtt:secret'])
    expect(() => mqttSource({ url, topics: ['n'] })).toThrow(/^(?!.*secret).*mqtts:/s);
  for (const topics of [[], [''], ['a/#/b'], ['a+']])
    expect(() => mqttSource({ url: 'mqtt://127.0.0.1', topics })).toThrow(/topic/);
});

test('a publisher that was offline sends the newest of its last 1,000 topics, retained', async () => {
  const broker = await startBroker();
  await broker.stop();
  const publisher = mqttPublisher({ url: broker.url, clientId: 'gateway' });
  for (const text of ['old', 'new']) for (const t of upTo(1200)) publisher.publish(`out/${t}`, text);
  expect(() => publisher.publish('out/#', '')).toThrow(/cannot be published/);
  await broker.start();
  const live = listen(mqttSource({ url: broker.url, topics: ['out/#'], clientId: 'gateway' }));
  await until(() => live.values('out/1199')).toEqual(['new']);
  publisher.publish('out/last', 'new');
  await publisher.close();
  const late = listen(mqttSource({ url: broker.url, topics: ['out/#'] }));
  await until(() =>
    late
      .messages()
      .map(({ topic, value }) => `${topic} ${value}`)
      .sort(),
  ).toEqual([...upTo(1200, 200), 'last'].map((t) => `out/${t} new`).sort());
  expect(live.causes()).toEqual([]);
});
