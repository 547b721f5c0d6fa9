/** A unit-load vehicle that drives towards +Z. */
import { rectangle } from './kit/outlines.js';
import { bothSides, box, cylinder, prism, stack, turned } from './kit/solids.js';
import { surface } from './kit/surface.js';

const DECK = 0.4;

const plan = (inset) => rectangle([inset - 0.4, 0.4 - inset], [inset - 0.6, 0.6 - inset], 0.17 - inset);

export default {
  body: [
    stack('y', [
      [0.04, plan(0), 'black'],
      [0.12, plan(0), 'yellow'],
      [0.13, plan(0.015)],
      [0.31, plan(0.015)],
      [0.35, plan(0.05)],
    ]),
    prism('y', rectangle([-0.39, 0.39], [-0.46, 0.34], 0.06), [0.35, DECK], 'graphite'),
    surface('+y', DECK).slats([-0.33, 0.33], [-0.4, 0.28], 5, 'slate'),
    surface('+y', 0.35).polygon(
      [
        [-0.13, 0.35],
        [0, 0.43],
        [0.13, 0.35],
        [0, 0.53],
      ],
      'black',
    ),
    // The laser scanner.
    turned(
      'z',
      [0, 0.2],
      [
        [0.06, 0.58, 'black'],
        [0.05, 0.63, 'glass'],
      ],
      8,
    ),
    bothSides([
      cylinder('x', [0, 0.11], 0.114, [0.33, 0.41], 'graphite'),
      surface('+x', 0.41).disc([0, 0.11], 0.055, 'steel'),
      surface('+x', 0.385).patch([-0.4, 0.4], [0.25, 0.28], 'pixels'),
      surface('+z', 0.585).patch([0.1, 0.23], [0.2, 0.26], 'white'),
      surface('-z', -0.585).patch([0.1, 0.23], [0.21, 0.25], 'red'),
    ]),
    box([-0.02, 0.02], [0.35, 0.62], [-0.53, -0.49], 'graphite'),
    cylinder('y', [0, -0.51], 0.045, [0.62, 0.71], 'blue', 8),
  ],
  bindings: {
    anchors: { parts: [-0.26, 0.14].flatMap((z) => [-0.2, 0.2].map((x) => [x, DECK, z])), label: [0, 1, 0] },
  },
};
