/**
 * Events a second that the gateway stores and serves to 100 WebSocket clients, and its memory as they add up.
 * EVENTS=10000000 makes the run by HTTP a long one. The sender and the clients share this process, and so take about a core.
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate, setTimeout } from 'node:timers/promises';
import mqtt from 'mqtt';
import { Simulation } from 'shoptwin';
import { WebSocket } from 'ws';
import { startMosquitto } from '../test/servers.js';
import { example } from './shops.js';

const USUAL = 500_000;
const [CLIENTS, EVENTS_IN_POST, ROWS] = [100, 500, 10];

/** Each reads only a frame's head, but for the first, which also counts the events. */
async function joinClients(url) {
  const clients = Array.from({ length: CLIENTS }, (_, index) => {
    const socket = new WebSocket(`${url.replace('http', 'ws')}/api/stream`, { skipUTF8Validation: true });
    const client = { socket, cursor: undefined, states: 0, events: 0 };
    socket.on('message', (data) => {
      const [, cursor, next] = /"cursor":"(.+?)","(\w+)"/.exec(data.toString('latin1', 0, 100));
      client.cursor = cursor;
      if (next === 'state') client.states++;
      if (index === 0) client.events += JSON.parse(data).events.length;
    });
    return client;
  });
  await Promise.all(clients.map(({ socket }) => once(socket, 'message')));
  return clients;
}

async function post(url, events) {
  const response = await fetch(`${url}/api/events`, { method: 'POST', body: JSON.stringify(events) });
  if ((await response.json()).refused !== 0)
    throw new Error(`A post failed, with status ${response.status}.`);
}

async function measure(way, url, total, send) {
  const simulation = new Simulation(example);
  let sent = 0;
  const next = () => {
    const events = [];
    while (events.length < EVENTS_IN_POST) events.push(...simulation.runUntil(Infinity, 20));
    return events.map((event) => ({ ...event, id: `e${sent++}` }));
  };
  const healthOnceStored = async () => {
    const health = await (await fetch(`${url}/api/health`)).json();
    return health.stored < sent ? setTimeout(20).then(healthOnceStored) : health;
  };
  const clients = await joinClients(url);
  const rows = [];
  const first = performance.now();
  for (let row = 1; row <= ROWS; row++) {
    const [began, before] = [performance.now(), sent];
    // One post is made while the last is under way. They stay in order, as the next waits for its answer.
    let underWay;
    while (sent < (total * row) / ROWS) {
      const events = await setImmediate().then(next);
      await underWay;
      underWay = send(events);
    }
    await underWay;
    const { cursor, memory, stored } = await healthOnceStored();
    while (clients.some((client) => client.cursor !== cursor)) await setTimeout(5);
    rows.push({
      stored,
      'events/s': Math.round((1000 * (sent - before)) / (performance.now() - began)),
      'resident MB': Math.round(memory / 1e6),
      'events at a client': clients[0].events,
      'states in place of events': clients.reduce((sum, { states }) => sum + states, 0),
    });
  }
  console.log(
    `\nGateway, by ${way} to ${CLIENTS} clients: ${Math.round((1000 * sent) / (performance.now() - first))} events/s`,
  );
  console.table(rows);
  for (const { socket } of clients) socket.terminate();
}

async function withGateway(flags, use) {
  const data = mkdtempSync(join(tmpdir(), 'gateway-'));
  const args = ['dist/cli.js', 'serve', ...flags, '--port', '0', '--data', data];
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  const ended = once(child, 'exit');
  try {
    const [line] = await Promise.race([once(child.stdout, 'data'), ended]);
    await use(/http\S+/.exec(line)[0]);
  } finally {
    child.kill('SIGKILL');
    await ended;
    rmSync(data, { recursive: true });
  }
}

export async function gatewayLoad() {
  // Or the sender would wait 40 ms for the end of each list's acknowledgements.
  const broker = await startMosquitto('allow_anonymous true\nset_tcp_nodelay true');
  const plant = await mqtt.connectAsync(broker.url);
  plant.stream.setNoDelay();
  const publish = (event) => plant.publishAsync('shop', JSON.stringify(event), { qos: 1 });
  await withGateway(['--mqtt', broker.url, '--topic', 'shop'], (url) =>
    measure('MQTT, one to a message,', url, USUAL, (events) => Promise.all(events.map(publish))),
  ).finally(() => plant.endAsync().then(() => broker.stop()));
  await withGateway(['--http'], (url) =>
    measure('HTTP', url, Number(process.env.EVENTS ?? USUAL), (events) => post(url, events)),
  );
}
