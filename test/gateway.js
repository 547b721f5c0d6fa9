/** The built gateway as a process of its own on loopback, and clients of it. All end with the test. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Simulation, Twin } from 'shoptwin';
import { onTestFinished } from 'vitest';
import { WebSocket } from 'ws';

export const SHOP = 'examples/shop.json';
export const read = (path) => JSON.parse(readFileSync(path, 'utf8'));
export const plain = (value) => JSON.parse(JSON.stringify(value));

export function folder() {
  const path = mkdtempSync(join(tmpdir(), 'gateway-'));
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  return path;
}

export function fileOf(value) {
  const path = join(folder(), 'given.json');
  writeFileSync(path, JSON.stringify(value));
  return path;
}

/** Rejects with what it printed, if it ends before it is ready. It makes no forecasts unless `args` ask. */
export async function serve(args, env) {
  const child = spawn(process.execPath, ['dist/cli.js', 'serve', '--port', '0', '--every', '0', ...args], {
    env: { ...process.env, ...env },
  });
  const ended = once(child, 'close');
  const stop = (signal = 'SIGTERM') => (child.kill(signal), ended);
  onTestFinished(() => stop('SIGKILL'));
  let output = '';
  const url = await new Promise((resolve, reject) => {
    const hear = (text) => {
      const [, url] = /listening at (\S+)\n/.exec((output += text)) ?? [];
      if (url) resolve(url);
    };
    child.stdout.on('data', hear);
    child.stderr.on('data', hear);
    ended.then(([status]) => reject(new Error(`status ${status}: ${output}`)));
  });
  const get = async (path) => (await fetch(`${url}/api/${path}`)).json();
  const post = (body, query = '') =>
    fetch(`${url}/api/events${query}`, {
      method: 'POST',
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
  return { url, pid: child.pid, stop, get, post, output: () => output };
}

/** A simulated shop's events, each with an id. */
export function eventsOf(model, count, at = '2020-03-02T08:00:00Z') {
  const simulation = new Simulation(model, { state: { at } });
  const events = [];
  while (events.length < count) events.push(...simulation.runUntil(Infinity, 100));
  return plain(events.slice(0, count)).map((event, index) => ({ ...event, id: `e${index}` }));
}

/** The same with some told again much later, some overtaken, and some lost. */
export function spoiled(events) {
  return events.flatMap((event, i) => [
    ...(i % 41 === 7 || i % 97 === 5 ? [] : [event]),
    ...(i % 41 === 30 ? [events[i - 23]] : []),
    ...(i % 13 === 0 ? [events[i >> 1]] : []),
  ]);
}

export function stateAfter(model, events) {
  const twin = new Twin(model);
  twin.push(events);
  return plain(twin.state);
}

/** Sums of working times depend, in their last digits, on where a twin began. */
export const rounded = (state) =>
  JSON.parse(
    JSON.stringify(state ?? null, (_, value) => (typeof value === 'number' ? +value.toFixed(5) : value)),
  );

/** A client's twin, from the frames that it was sent. */
export function follower() {
  let model, twin;
  const frames = [];
  function take(frame) {
    frames.push(frame);
    model = frame.model ?? model;
    if (frame.state) twin = new Twin(model, frame.state);
    twin.push(frame.events);
  }
  return { frames, take, state: () => rounded(twin?.state), cursor: () => frames.at(-1)?.cursor };
}

export async function follow({ url }, client = follower(), after = client.cursor()) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/api/stream${after ? `?after=${after}` : ''}`);
  onTestFinished(() => socket.terminate());
  socket.on('message', (data) => client.take(JSON.parse(data)));
  await once(socket, 'message');
  return Object.assign(client, { socket });
}
