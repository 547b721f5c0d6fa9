/** What the gateway refuses, and what it lets through to devices. Nothing here listens beyond loopback. */
import { once } from 'node:events';
import { get } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { fileOf, serve, SHOP } from '../gateway.js';
import { until } from '../sources.js';

const TOKEN = 'a-token-for-these-tests';
const down = { type: 'down', machine: 'M1', at: '2027-01-04T10:00:00Z' };

/** `fetch` would tidy the path, and choose the Host. */
async function ask({ url }, path, headers) {
  const [response] = await once(get(url, { path, headers, agent: false }), 'response');
  return response.resume();
}
const status = async (...args) => (await ask(...args)).statusCode;

function open({ url }, path, options) {
  const socket = new WebSocket(url.replace('http', 'ws') + path, options);
  onTestFinished(() => socket.terminate());
  return once(socket, 'open').then(() => socket);
}

test.each([
  // An address for documentation, which no machine has.
  [['--host', '192.0.2.1'], {}, /needs a token/],
  [[], { SHOPTWIN_TOKEN: 'short' }, /at least 16/],
  [['--topic', 'a'], {}, /Give --mqtt/],
  [['--mqtt', 'mqtt://127.0.0.1'], {}, /Give --topic/],
  [['--mqtt', 'gopher://me:hush@127.0.0.1', '--topic', 'a'], {}, /begins with mqtt/],
  [['--device', 'arm=ws://me:hush@127.0.0.1'], {}, /held or live/],
  [['--allow-origin', '*'], {}, /not an origin/],
  [['--port', '70000'], {}, /from 0 to 65535/],
])('it will not start with %j %j', async (args, env, cause) => {
  const { message } = await serve([SHOP, ...args], env).catch((error) => error);
  expect(message).toMatch(cause);
  expect(message).not.toMatch(/hush|\n\s+at /);
});

test('it listens on loopback, and says so if the port is taken', async () => {
  const { hostname, port } = new URL((await serve(['--http'])).url);
  expect(hostname).toBe('127.0.0.1');
  await expect(serve(['--http', '--port', port])).rejects.toThrow(/port is in use/);
});

test('with a token, nothing of the shop is had without it, and it is never shown', async () => {
  const gateway = await serve(['--http'], { SHOPTWIN_TOKEN: TOKEN });
  for (const name of ['state', 'model', 'health', 'history', 'forecast', 'forecasts', 'stream'])
    expect(await status(gateway, `/api/${name}?token=${TOKEN}x`)).toBe(401);
  expect((await gateway.post(down)).status).toBe(401);
  await expect(open(gateway, '/api/stream')).rejects.toThrow('401');
  expect(await status(gateway, '/api/state', { Authorization: `Bearer ${TOKEN}` })).toBe(200);
  await open(gateway, `/api/stream?token=${TOKEN}`);
  expect((await (await fetch(`${gateway.url}/?token=${TOKEN}`)).text()) + gateway.output()).not.toContain(
    TOKEN,
  );
});

test('only known hosts and origins are served', async () => {
  const gateway = await serve(['--http', '--allow-host', 'twin.test', '--allow-origin', 'https://hmi.test/']);
  const statuses = (name, values) =>
    Promise.all(values.map((value) => status(gateway, '/api/state', { [name]: value })));
  expect(await statuses('Host', ['localhost:1', 'twin.test', 'other.test', '127.0.0.1.other.test'])).toEqual([
    200, 200, 403, 403,
  ]);
  expect(await statuses('Origin', [gateway.url, 'https://other.test', 'null', 'http://127.0.0.1:1'])).toEqual(
    [200, 403, 403, 403],
  );
  const { headers } = await ask(gateway, '/api/state', { Origin: 'https://hmi.test' });
  expect(headers['access-control-allow-origin']).toBe('https://hmi.test');
  await expect(open(gateway, '/api/stream', { origin: 'https://other.test' })).rejects.toThrow('403');
  await open(gateway, '/api/stream', { origin: 'https://hmi.test' });
});

test('files come only from the folder of the tags', async () => {
  const gateway = await serve(['--http']);
  expect(await status(gateway, '/dist/shoptwin.js')).toBe(200);
  for (const path of ['/dist/../package.json', '/dist/..%2fpackage.json', '/dist/%', '/package.json'])
    expect(await status(gateway, path)).toBe(404);
});

test('size and rate are limited', async () => {
  const gateway = await serve(['--http', '--rate', '2']);
  expect((await gateway.post(JSON.stringify(down).padEnd(4_000_001))).status).toBe(413);
  await until(() => Promise.all([1, 2, 3].map(() => status(gateway, '/api/state')))).toContain(429);
  await until(() => status(gateway, '/api/state')).toBe(200);
});

test('a post is told what was left out, and may be a payload for the mapping', async () => {
  const rules = [{ type: 'status', topic: '{machine}/lamp', values: { red: 'down', green: 'ok' } }];
  const gateway = await serve(['--http', '--mapping', fileOf({ rules })]);
  expect((await gateway.post('[{')).status).toBe(400);
  const answer = await (await gateway.post([down, { ...down, machine: 'M99' }])).json();
  expect(answer).toEqual({
    accepted: 1,
    refused: 1,
    faults: [expect.stringContaining('"M99" is not a machine')],
  });
  await gateway.post('red', '?topic=M2/lamp');
  expect((await gateway.get('state')).machines).toMatchObject({
    M1: { status: 'down' },
    M2: { status: 'down' },
  });
});

test('a page reaches only the devices that are named, in their modes, and its calls end with it', async () => {
  const device = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  onTestFinished(() => device.close());
  await once(device, 'listening');
  const [heard, replies] = [[], []];
  device.on('connection', (socket) =>
    socket.on('message', (data) => {
      const { type, id, args } = JSON.parse(data);
      heard.push([type, args]);
      if (args?.[0] === 25) socket.send(JSON.stringify({ type: 'done', id, value: 2.5 }));
    }),
  );
  await expect(open(await serve(['--http']), '/api/devices')).rejects.toThrow('404');
  const gateway = await serve(['--http', '--device', `weigh=held@ws://127.0.0.1:${device.address().port}`]);
  const page = (await open(gateway, '/api/devices')).on('message', (data) => replies.push(JSON.parse(data)));
  [
    ['press', 'held', 1],
    ['weigh', 'live', 2],
    ['weigh', 'held', 3],
    ['weigh', 'held', 25],
  ].forEach(([name, mode, item], id) =>
    page.send(
      JSON.stringify({ type: 'call', id, device: name, mode, block: 'scale', time: 0, args: [item] }),
    ),
  );
  await until(() => replies).toEqual([
    { type: 'failed', id: 0, message: expect.stringContaining('no device "press"') },
    { type: 'failed', id: 1, message: expect.stringContaining('only in held mode') },
    { type: 'done', id: 3, value: 2.5 },
  ]);
  page.close();
  await until(() => heard).toEqual([
    ['call', [3]],
    ['call', [25]],
    ['cancel', undefined],
  ]);
});
