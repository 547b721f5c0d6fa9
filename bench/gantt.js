/** `<twin-gantt>` with 10,000 operations: its frames under the wheel, and each update from the feed. */
/* global document, requestAnimationFrame, WheelEvent, window */
import { readFileSync } from 'node:fs';
import { Simulation, Twin } from 'shoptwin';
import { resultsOf, startBrowser } from '../test/browser.js';
import { example, generatedShop } from './shops.js';

const OPERATIONS = 10_000;
const AT = '2027-03-01T00:00:00Z';
const gearbox = JSON.parse(readFileSync(new URL('../examples/gearbox.json', import.meta.url), 'utf8'));

const CASES = [
  ['Example, by machine', example, 'machine'],
  ['Example, by job', example, 'job'],
  ['Gearbox, by machine', gearbox, 'machine'],
  [
    '200 machines, by machine',
    generatedShop({ machines: 200, cellSize: 2, products: 100, steps: 4 }),
    'machine',
  ],
];

function eventsOf(model) {
  const twin = new Twin(model, { at: AT });
  const simulation = new Simulation(model, { state: twin.state });
  const events = [];
  while (twin.history.operations.filter(({ kind }) => kind === 'work').length < OPERATIONS) {
    const more = simulation.runUntil(simulation.time + (model.timeUnit === 'min' ? 600 : 1));
    twin.push(more);
    events.push(...more);
  }
  return events;
}

/** Runs in the page. Each list is in milliseconds. */
async function exercise(lastAt) {
  const gantt = document.querySelector('twin-gantt');
  const canvas = gantt.shadowRoot.querySelector('canvas');
  const { left, top, width } = canvas.getBoundingClientRect();
  const frame = () => new Promise(requestAnimationFrame);
  const wheel = (turn) =>
    canvas.dispatchEvent(
      new WheelEvent('wheel', { bubbles: true, clientX: left + 0.36 * width, clientY: top + 60, ...turn }),
    );

  /** The gaps between frames, and the script in each: callbacks run in order, so these two enclose the chart's. */
  async function run(count, turnAt) {
    const [gaps, scripts] = [[], []];
    for (let f = 0, last = await frame(); f < count; f++) {
      let began;
      requestAnimationFrame(() => (began = performance.now()));
      wheel(turnAt(f));
      const now = await frame();
      scripts.push(performance.now() - began);
      gaps.push(now - last);
      last = now;
    }
    return { gaps, scripts };
  }
  const sway = (f, period, size) => (f % period < period / 2 ? -size : size);
  // Out by a factor of 400, in and out again: from a few labelled bars to the whole history, which is then panned.
  const zoom = await run(180, (f) => ({ ctrlKey: true, deltaY: -sway(f, 120, 32) }));
  const pan = await run(120, (f) => ({ deltaX: sway(f, 30, 8) }));

  const updates = [];
  for (let u = 1; u <= 15; u++) {
    // The chart rebuilds at most four times a second.
    await new Promise((done) => setTimeout(done, 550));
    const began = performance.now();
    gantt.parentElement.push({ type: 'tick', at: new Date(Date.parse(lastAt) + 1000 * u).toISOString() });
    await gantt.updateComplete;
    updates.push(performance.now() - began);
  }
  return { pan, zoom, updates, errors: window.errors };
}

/** The median, the 95th percentile and the longest. */
function spread(times) {
  const sorted = [...times].sort((a, b) => a - b);
  return [0.5, 0.95, 1].map((share) => sorted[Math.ceil(share * sorted.length) - 1].toFixed(1)).join(' / ');
}

export async function ganttFrames() {
  const site = await startBrowser();
  const rows = {};
  for (const [name, model, by] of CASES) {
    const events = eventsOf(model);
    const page = await site.open(
      `<script type="module" src="/dist/shoptwin.js"></script><twin-shop></twin-shop>`,
      { viewport: { width: 1440, height: 900 } },
    );
    await page.evaluate(
      (text) => {
        const { model, state, events, by } = JSON.parse(text);
        const shop = Object.assign(document.querySelector('twin-shop'), { model, state });
        shop.push(events);
        shop.innerHTML = `<twin-gantt by="${by}" every="3600" replications="20"></twin-gantt>`;
      },
      JSON.stringify({ model, state: { at: AT }, events, by }),
    );
    await resultsOf(page);
    const { pan, zoom, updates, errors } = await page.evaluate(exercise, events.at(-1).at);
    if (errors.length > 0) throw new Error(errors.join('\n'));
    rows[name] = {
      operations: /([\d,]+) operations/.exec(await page.locator('[part=header]').innerText())[1],
      'frame, panning': spread(pan.gaps),
      'frame, zooming': spread(zoom.gaps),
      'script in a frame': spread([...pan.scripts, ...zoom.scripts]),
      update: spread(updates),
    };
    await page.close();
  }
  console.log('Milliseconds: median / 95th percentile / longest. At 60 frames a second, a frame is 16.7.');
  console.table(rows);
  await site.stop();
}
