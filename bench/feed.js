/** A page with a kanban, a forecast and a Gantt chart, whose WebSocket brings 5,000 events a second, one to a message. */
/* global document, requestAnimationFrame, window */
import { once } from 'node:events';
import { Simulation } from 'shoptwin';
import { WebSocketServer } from 'ws';
import { resultsOf, startBrowser } from '../test/browser.js';
import { example, generatedShop } from './shops.js';

const [RATE, SECONDS] = [5000, 10];
const state = { at: '2027-03-01T00:00:00Z' };
const CASES = {
  Example: example,
  '200 machines': generatedShop({ machines: 200, cellSize: 2, products: 100, steps: 4 }),
};

function eventsOf(model) {
  const simulation = new Simulation(model, { state });
  const events = [];
  while (events.length < RATE * SECONDS) events.push(...simulation.runUntil(simulation.time + 1));
  return events.slice(0, RATE * SECONDS);
}

/** Runs in the page, until the twin has had the last event. */
async function watchFrames(lastAt) {
  let isDone = false;
  window.longTasks.length = 0;
  document.addEventListener('twin-change', ({ detail }) => (isDone ||= detail.at === lastAt));
  const gaps = [];
  for (let last = performance.now(); !isDone;)
    gaps.push(-last + (last = await new Promise(requestAnimationFrame)));
  return { gaps: gaps.sort((a, b) => a - b), longTasks: window.longTasks, errors: window.errors };
}

async function sendAtRate(socket, events) {
  const began = performance.now();
  for (let sent = 0; sent < events.length; await new Promise((resolve) => setTimeout(resolve, 5)))
    while (sent < Math.min(events.length, (RATE * (performance.now() - began)) / 1000))
      socket.send(JSON.stringify(events[sent++]));
  return performance.now();
}

export async function busyFeed() {
  const site = await startBrowser();
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  const rows = {};
  for (const [name, model] of Object.entries(CASES)) {
    const events = eventsOf(model);
    site.files.set('/model', { body: JSON.stringify(model) }).set('/state', { body: JSON.stringify(state) });
    const connecting = once(server, 'connection');
    const page = await site.open(
      `<script type="module" src="/dist/shoptwin.js"></script>
      <twin-shop model="/model" state="/state" feed="ws://127.0.0.1:${server.address().port}">
        <twin-kanban></twin-kanban><twin-forecast horizon="24"></twin-forecast><twin-gantt></twin-gantt>
      </twin-shop>`,
      { viewport: { width: 1440, height: 900 } },
    );
    const [[socket]] = await Promise.all([connecting, resultsOf(page, 2)]);
    const [{ gaps, longTasks, errors }, sentAt] = await Promise.all([
      page.evaluate(watchFrames, events.at(-1).at),
      sendAtRate(socket, events),
    ]);
    if (errors.length > 0) throw new Error(errors.join('\n'));
    rows[name] = {
      'frames a second': Math.round(gaps.length / SECONDS),
      '95th percentile, ms': Math.round(gaps[Math.floor(0.95 * gaps.length)]),
      'tasks over 50 ms': longTasks.length,
      'longest, ms': Math.max(0, ...longTasks),
      'behind at the end, ms': Math.round(performance.now() - sentAt),
    };
    await page.close();
  }
  console.table(rows);
  server.close();
  await site.stop();
}
