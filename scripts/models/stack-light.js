/** Gives a machine its stack light, and the rules that show its status. */
import { cylinder, place, turned } from './kit/solids.js';
import { add } from './kit/vectors.js';

/** Metres: over twice life size, to be read across a hall. */
const RADIUS = 0.088;
const LENS = 0.145;
const POLE = 0.14;

/** From the bottom up. */
const COLOURS = { 'lamp-green': '#22e864', 'lamp-amber': '#ffb01a', 'lamp-red': '#ff2e24' };

const lamp = cylinder('y', [0, 0], RADIUS + 0.016, [0, LENS], 'lamp', 8);
const tower = turned(
  'y',
  [0, 0],
  [
    [0.022, 0, 'graphite'],
    [0.022, POLE - 0.04],
    [RADIUS, POLE, 'greenLens'],
    [RADIUS, POLE + LENS, 'amberLens'],
    [RADIUS, POLE + 2 * LENS, 'redLens'],
    [RADIUS, POLE + 3 * LENS - 0.005, 'graphite'],
    [RADIUS * 0.7, POLE + 3 * LENS + 0.02],
  ],
  8,
);

/** `at` is the foot of the pole. `whileWorking` names nodes that are otherwise hidden. */
export function withStackLight(at, machine, whileWorking = []) {
  const lamps = Object.keys(COLOURS);
  const amber = { show: ['lamp-amber'] };
  const status = {
    default: { hide: [...lamps, ...whileWorking], colors: COLOURS },
    working: { show: ['lamp-green', ...whileWorking], ...(machine.clips && { clip: 'work' }) },
    idle: { show: ['lamp-green'], colors: { 'lamp-green': '#1c7a42' } },
    setup: amber,
    blocked: amber,
    unstaffed: amber,
    stopped: amber,
    down: { show: ['lamp-red'] },
    'off-shift': {},
  };
  return {
    ...machine,
    body: [machine.body, place(tower, at)],
    nodes: [
      ...(machine.nodes ?? []),
      ...lamps.map((name, i) => ({ name, at: add(at, [0, POLE + i * LENS, 0]), shape: lamp })),
    ],
    materials: { ...machine.materials, lamp: { colour: 0xffffff, unlit: true } },
    bindings: { ...machine.bindings, status },
  };
}
