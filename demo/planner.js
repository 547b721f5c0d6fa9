import { Simulation } from '../dist/index.js';
import '../dist/shoptwin.js';

/** Real milliseconds between reports from the floor. */
const BEAT = 200;
const shop = document.querySelector('twin-shop');
const speed = document.getElementById('speed');
const [model, state] = await Promise.all(
  ['gearbox', 'gearbox-state'].map(async (name) => (await fetch(`../examples/${name}.json`)).json()),
);
Object.assign(shop, { model, state });

// The floor is a simulation of its own, pushed in as a real one would be. The twin has to notice its slow grinder.
const truth = structuredClone(model);
for (const { on } of truth.products.flatMap(({ route }) => route)) if (on?.Grinder) on.Grinder.mean *= 1.25;
const floor = new Simulation(truth, { state });

function readingsAt(at) {
  return Object.entries(state.readings).map(([sensor, { value }], s) => {
    const swing = 0.025 * value * Math.sin(floor.time / (90 + 40 * s));
    return { type: 'reading', at, sensor, value: Math.round(10 * (value + swing)) / 10 };
  });
}

setInterval(() => {
  if (speed.value === '0') return;
  const events = floor.runUntil(floor.time + (speed.value * BEAT) / 60_000);
  shop.push([...events, ...readingsAt(events.at(-1).at)]);
}, BEAT);
