/** A robot's floor track along X. Lengths that are whole multiples of the sleepers' pitch tile. */
import { box, prism } from './kit/solids.js';
import { surface } from './kit/surface.js';
import { spread } from './kit/vectors.js';

const SLEEPER_PITCH = 0.75;

export function track(length) {
  const x = [-length / 2, length / 2];
  const lastSleeper = (length - SLEEPER_PITCH) / 2;
  return [
    spread(-lastSleeper, lastSleeper, Math.round(length / SLEEPER_PITCH)).map((middle) => [
      box([middle - 0.09, middle + 0.09], [0, 0.03], [-0.42, 0.42], 'slate'),
      [-0.37, 0.37].map((z) => surface('+y', 0.03).disc([middle, z], 0.025, 'steel', 6)),
    ]),
    prism(
      'x',
      [
        [-0.27, 0.03],
        [0.27, 0.03],
        [0.27, 0.14],
        [0.25, 0.16],
        [-0.25, 0.16],
        [-0.27, 0.14],
      ],
      x,
      'graphite',
    ),
    [-0.22, 0.17].map((z) => box(x, [0.16, 0.2], [z, z + 0.05], 'steel')),
    surface('+y', 0.16).patch(x, [-0.07, 0.07], 'black'),
    surface('+z', 0.27).patch(x, [0.08, 0.11], 'yellow'),
    surface('-z', -0.27).patch(x, [0.08, 0.11], 'yellow'),
  ];
}

export default { body: track(3) };
