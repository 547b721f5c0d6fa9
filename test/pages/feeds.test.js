/** Feeds by URL in Chromium, against servers of our own that drop, repeat and garble. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { Simulation, Twin } from '../../dist/index.js';
import { startBrowser } from '../browser.js';
import { example, exampleState } from '../shops.js';

let site;
const closers = [];
beforeAll(async () => (site = await startBrowser()));
afterEach(async () => Promise.all(closers.splice(0).map((close) => close())));
afterAll(() => site.stop());

const EVENTS = new Simulation(example, { state: exampleState })
  .runUntil(8)
  .map((event, id) => ({ ...event, id }));
const stateAfter = (count) => {
  const twin = new Twin(example, exampleState);
  twin.push(EVENTS.slice(0, count));
  return JSON.parse(JSON.stringify(twin.state));
};
const SHOP = 'model="/examples/shop.json" state="/examples/shop-state.json"';

async function startServer({ onRequest, onSocket }) {
  const server = createServer((request, response) => {
    response.setHeader('access-control-allow-origin', '*').setHeader('access-control-allow-headers', '*');
    if (request.method === 'OPTIONS') response.end();
    else onRequest(request, response);
  });
  if (onSocket) new WebSocketServer({ server }).on('connection', onSocket);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  closers.push(() => server.close().closeAllConnections());
  return `127.0.0.1:${server.address().port}`;
}

async function openShop(attributes, options) {
  const page = await site.open(
    `<script type="module" src="/dist/shoptwin.js"></script>
    <twin-shop ${attributes}><twin-kanban></twin-kanban></twin-shop>`,
    { before: () => addEventListener('twin-change', ({ detail }) => (window.state = detail)), ...options },
  );
  closers.push(() => page.close());
  const read = (get) => expect.poll(() => page.evaluate(get), { timeout: 30_000 });
  return {
    page,
    state: () => read(() => JSON.parse(JSON.stringify(window.state ?? null))),
    errors: () => read(() => window.errors),
    read,
  };
}
const afterOf = ({ url }) => new URL(url, 'http://host').searchParams.get('after');
const loaded = (name) => site.requests.some((path) => path.includes(name));

test('a WebSocket of events: text or bytes, one or many, repeated or malformed', async () => {
  const host = await startServer({
    onSocket(socket) {
      socket.send(JSON.stringify(EVENTS[0]));
      socket.send('{"type": "sta');
      socket.send(Buffer.from(JSON.stringify(EVENTS.slice(0, 50))));
      for (const event of EVENTS.slice(50)) socket.send(JSON.stringify(event));
    },
  });
  const shop = await openShop(`${SHOP} feed="ws://${host}"`);
  await shop.state().toEqual(stateAfter(Infinity));
  await shop
    .read(() => document.querySelector('twin-shop').faults)
    .toMatchObject({ invalid: 1, repeated: 1 });
  await shop.errors().toContainEqual(expect.stringContaining('is not JSON'));
  expect(['web-socket', 'http', 'replay', 'mqtt'].filter(loaded)).toEqual(['web-socket']);
});

test('frames bring the model, and a dropped socket resumes at its cursor', async () => {
  const host = await startServer({
    onSocket(socket, request) {
      const from = Number(afterOf(request));
      const start = from === 0 && { model: example, state: exampleState };
      const events = EVENTS.slice(from, from + 70);
      socket.send(JSON.stringify({ cursor: String(from + 70), ...start, events }));
      if (from + 70 < EVENTS.length) socket.close();
    },
  });
  const shop = await openShop(`feed="ws://${host}"`);
  await shop.state().toEqual(stateAfter(Infinity));
  await shop.read(() => Object.values(document.querySelector('twin-shop').faults)).toEqual([0, 0, 0, 0]);
});

test('with no connection every machine is stale, and afterwards only those that the server calls so', async () => {
  const state = { ...exampleState, machines: { M2: { staleSince: exampleState.at } } };
  let isUp = true;
  let stream;
  const host = await startServer({
    onRequest(request, response) {
      if (!isUp) return response.writeHead(503).end();
      const frame = { cursor: '1', events: [], ...(!afterOf(request) && { model: example, state }) };
      stream = response.writeHead(200, { 'content-type': 'text/event-stream' });
      stream.write(`data: ${JSON.stringify(frame)}\n\n`);
    },
  });
  const shop = await openShop(`feed="http://${host}/stream"`);
  const stale = () => expect.poll(() => shop.page.locator('[part~=stale]').count(), { timeout: 30_000 });
  await stale().toBe(1);
  isUp = false;
  stream.end();
  await stale().toBe(example.machines.length);
  expect(await shop.page.getByRole('alert').innerText()).toContain('No connection');
  isUp = true;
  await stale().toBe(1);
  expect(await shop.page.getByRole('alert').count()).toBe(0);
});

test('a page that wakes to a dead socket connects again', async () => {
  const host = await startServer({
    onSocket(socket, request) {
      const frame = afterOf(request)
        ? { events: EVENTS }
        : { model: example, state: exampleState, events: [] };
      socket.send(JSON.stringify({ cursor: 'c', ...frame }));
    },
  });
  const shop = await openShop(`feed="ws://${host}"`);
  await shop.state().toEqual(stateAfter(0));
  await shop.page.evaluate(() => {
    const { now } = Date;
    Date.now = () => now() + 3_600_000;
  });
  await shop.state().toEqual(stateAfter(Infinity));
});

test('server-sent events resume by their last id', async () => {
  const host = await startServer({
    onRequest({ headers }, response) {
      const from = Number(headers['last-event-id'] ?? -1) + 1;
      response.writeHead(200, { 'content-type': 'text/event-stream; charset=utf-8' });
      for (const { id, ...event } of EVENTS.slice(from, from + 100))
        response.write(`id: ${id}\r\nevent: shop\r\ndata: ${JSON.stringify(event)}\r\n\r\n`);
      if (from + 100 < EVENTS.length) response.end();
    },
  });
  await (await openShop(`${SHOP} feed="http://${host}"`)).state().toEqual(stateAfter(Infinity));
});

test.each([
  ['states', (count) => stateAfter(count)],
  ['the latest events', (count) => EVENTS.slice(Math.max(0, count - 60), count)],
])('polled JSON gives %s', async (_, answer) => {
  let count = 0;
  const host = await startServer({
    onRequest: (_, response) =>
      response.end(JSON.stringify(answer((count = Math.min(EVENTS.length, count + 40))))),
  });
  const shop = await openShop(`${SHOP} feed="http://${host}" poll="0.1"`);
  await shop.state().toEqual(stateAfter(Infinity));
  await shop.errors().toEqual([]);
});

test.each([
  ['takes a newer state', 80, 80],
  ['keeps its own over a fixed file', 0, 40],
])('after a gap in plain events, it %s', async (_, inFile, resumesAt) => {
  let connections = 0;
  const host = await startServer({
    onRequest: (_, response) => response.end(JSON.stringify(stateAfter(connections > 1 ? inFile : 0))),
    onSocket(socket) {
      socket.send(JSON.stringify(++connections === 1 ? EVENTS.slice(0, 40) : EVENTS.slice(resumesAt)));
      if (connections === 1) socket.close();
    },
  });
  const shop = await openShop(`model="/examples/shop.json" state="http://${host}" feed="ws://${host}"`);
  await shop.state().toEqual(stateAfter(Infinity));
});

test('a mapping turns tags into statuses, and the forecast says what it assumed', async () => {
  const rules = [{ type: 'status', machine: '{cnc}', path: 'mode', values: { 1: 'working', 9: 'down' } }];
  site.files.set('/mapping.json', {
    body: JSON.stringify({ rules, machines: { a: 'M1', b: 'M2', c: 'M3' } }),
  });
  const host = await startServer({
    onSocket(socket) {
      for (const [cnc, mode] of Object.entries({ a: 1, b: 9, c: null }))
        socket.send(JSON.stringify({ cnc, mode }));
    },
  });
  const shop = await openShop(`model="/examples/shop.json" feed="ws://${host}" mapping="/mapping.json"`);
  await shop.state().toMatchObject({
    machines: { M1: { activity: 'working' }, M2: { status: 'down' }, M3: { staleSince: expect.any(String) } },
  });
  await shop.page.evaluate(() =>
    document
      .querySelector('twin-shop')
      .insertAdjacentHTML('beforeend', '<twin-forecast horizon="8"></twin-forecast>'),
  );
  await shop
    .read(() => window.results[0]?.warnings.map(({ code, machines }) => `${code} ${machines}`))
    .toEqual(expect.arrayContaining(['stale M3', 'inferred M1']));
});

test.each([
  ['lines', EVENTS.map((event) => JSON.stringify(event)).join('\r\n'), SHOP],
  ['a list', `\uFEFF${JSON.stringify(EVENTS, null, 2)}`, SHOP],
  ['frames', JSON.stringify({ cursor: '', model: example, state: exampleState, events: EVENTS }), ''],
])('a replay of %s goes at its speed', async (_, body, attributes) => {
  site.files.set('/log', { body });
  const shop = await openShop(`${attributes} feed="replay:/log" speed="0"`);
  await shop.read(() => window.state?.at < '2028').toBe(true);
  await shop.state().not.toEqual(stateAfter(Infinity));
  await shop.page.evaluate(() => (document.querySelector('twin-shop').speed = 30_000));
  await shop.state().toEqual(stateAfter(Infinity));
});

test.each([
  ['feed="mqtt://127.0.0.1:1883" topic="#"', 'ws: or wss:'],
  ['feed="/examples/shop-state.json" poll="0"', '0.1 seconds or more'],
  ['feed="replay:/none"', 'the server answered 404'],
  ['feed="/none?token=secret"', 'No connection to the feed; trying again. The server answered 404.'],
  ['feed="/examples/shop-state.json" mapping="/examples/shop.json"', 'Cannot use the mapping'],
])('%s is reported', async (attributes, cause) => {
  await (await openShop(`${SHOP} ${attributes}`)).errors().toEqual([expect.stringContaining(cause)]);
});
