/** What a full timeline costs: to record, to keep and to seek in. */
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { LIMITS, Simulation, Timeline, Twin } from 'shoptwin';
import { example, generatedShop, running } from './shops.js';

const SEEKS = 60;
setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

/** The same number of jobs is queued at each product's first step. */
function crowded(model, count) {
  const state = running(model);
  const more = Array.from({ length: count - state.jobs.length }, (_, j) => ({
    id: `Q${j}`,
    product: model.products[j % model.products.length].id,
    status: 'queued',
    step: 'S0',
  }));
  return { ...state, jobs: [...state.jobs, ...more] };
}

function milliseconds(work) {
  const began = performance.now();
  work();
  return performance.now() - began;
}

function heap() {
  collectGarbage();
  return process.memoryUsage().heapUsed;
}

function measure(model, state) {
  const events = new Simulation(model, { state }).runUntil(1e9, 1e5).slice(0, LIMITS.recordedEvents);
  const [plain, live] = [1, 2].map(() => new Twin(model, state));
  // Warms the reducer up.
  milliseconds(() => new Twin(model, state).push(events));
  const empty = heap();
  const unrecorded = milliseconds(() => plain.push(events));
  const before = heap();
  const timeline = new Timeline(live);
  const recorded = milliseconds(() => live.push(events));
  // Less the live twin's own history, which is as large as the plain twin's.
  const kept = heap() - before - (before - empty);
  const seeksIn = (from, to) =>
    Array.from({ length: SEEKS }, (_, s) =>
      milliseconds(() => timeline.seek(from + ((to - from) * (s + 0.5)) / SEEKS).twin.state),
    ).sort((a, b) => a - b);
  const past = seeksIn(timeline.from, timeline.now);
  const firstFuture = milliseconds(() => timeline.seek(timeline.to));
  const future = seeksIn(timeline.now, timeline.to);
  const round = (value) => Number(value.toPrecision(2));
  return {
    events: events.length,
    days: round((plain.now - timeline.from) / 86_400_000),
    'µs an event, not recorded': round((1000 * unrecorded) / events.length),
    recorded: round((1000 * recorded) / events.length),
    MB: round(kept / 1e6),
    'past seek, median ms': round(past[SEEKS / 2]),
    worst: round(past.at(-1)),
    'first seek a day ahead': round(firstFuture),
    'then, median': round(future[SEEKS / 2]),
  };
}

export function seeks() {
  const large = generatedShop({ machines: 500, cellSize: 2, products: 250, steps: 4 });
  console.table({
    Example: measure(example, running(example)),
    '500 machines, 5,000 jobs': measure(large, crowded(large, 5000)),
  });
}
