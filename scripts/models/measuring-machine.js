/** A bridge coordinate measuring machine on a granite table, with its desk. */
import { display, feet } from './fittings.js';
import { slide } from './joints.js';
import { rectangle } from './kit/outlines.js';
import { bothSides, box, cylinder, place, prism, stack, turned } from './kit/solids.js';
import { surface } from './kit/surface.js';
import { withStackLight } from './stack-light.js';

const GRANITE = 0.88;
/** The table's x. The desk takes the rest of the width. */
const MIDDLE = -0.5;

const top = surface('+y', GRANITE);
const table = [
  feet(0.6, [-0.7, 0.7]),
  box([-0.7, 0.7], [0.08, 0.54], [-0.85, 0.85], 'white', 0.03),
  surface('+z', 0.85).patch([-0.67, 0.67], [0.38, 0.45], 'blue'),
  surface('+z', 0.85).slats([-0.25, 0.25], [0.16, 0.3], 3, 'slate'),
  bothSides([
    surface('+x', 0.7).patch([-0.82, 0.82], [0.38, 0.45], 'blue'),
    surface('+x', 0.7).seam(0, [0.11, 0.38]),
  ]),
  box([-0.6, 0.6], [0.54, 0.6], [-0.75, 0.75], 'black'),
  box([-0.85, 0.85], [0.6, GRANITE], [-1, 1], 'granite', 0.018),
  bothSides(box([0.64, 0.8], [GRANITE, 0.92], [-0.96, 0.96], 'steel')),
  [-0.45, -0.15, 0.15, 0.45].map((x) =>
    [-0.7, -0.4, -0.1, 0.8].map((z) => top.disc([x, z], 0.02, 'steel', 4)),
  ),
  box([-0.5, 0.5], [GRANITE, 0.91], [0.1, 0.62], 'iron'),
  // The reference sphere.
  turned(
    'y',
    [0.45, -0.75],
    [
      [0.05, GRANITE, 'black'],
      [0.01, 0.95],
      [0.01, 1.06, 'white'],
      [0.035, 1.09],
      [0, 1.13],
    ],
    6,
  ),
];

const desk = [
  box([-0.42, 0.42], [0.8, 0.84], [-0.35, 0.35], 'white', 0.01),
  box([0.02, 0.38], [0, 0.8], [-0.3, 0.3], 'slate', 0.015),
  surface('+z', 0.3).slats([0.08, 0.32], [0.12, 0.4], 5),
  surface('+z', 0.3).patch([0.08, 0.32], [0.6, 0.7], 'blue'),
  [-0.3, 0.25].map((z) => box([-0.38, -0.33], [0, 0.8], [z, z + 0.05], 'slate')),
  box([-0.04, 0.04], [0.84, 1.15], [-0.24, -0.2], 'graphite'),
  place(
    [
      box([-0.31, 0.31], [0, 0.38], [0, 0.035], 'black'),
      display(surface('+z', 0.035), [-0.29, 0.29], [0.025, 0.36]),
    ],
    [0, 0.98, -0.17],
    { x: -10 },
  ),
  box([-0.27, 0.15], [0.84, 0.86], [0.06, 0.22], 'graphite'),
  surface('+y', 0.86).slats([-0.25, 0.13], [0.08, 0.2], 3, 'grey'),
  box([0.22, 0.36], [0.84, 0.89], [0.04, 0.24], 'yellow'),
  cylinder('y', [0.29, 0.12], 0.015, [0.89, 0.98], 'black', 5),
];

const bridge = [
  bothSides([
    stack(
      'y',
      [
        [0, rectangle([0.61, 0.83], [-0.3, 0.26]), 'white'],
        [0.14, rectangle([0.61, 0.83], [-0.3, 0.26])],
        [0.3, rectangle([0.64, 0.81], [-0.19, 0.14])],
        [1.05, rectangle([0.64, 0.81], [-0.15, 0.08])],
      ],
      0.025,
    ),
    box([0.6, 0.87], [1.02, 1.32], [-0.19, 0.12], 'blue', 0.03),
  ]),
  box([-0.62, 0.62], [1.06, 1.28], [-0.15, 0.08], 'grey'),
  surface('+z', 0.08).slats([-0.6, 0.6], [1.1, 1.24], 2),
];

const carriage = [
  box([-0.18, 0.18], [-0.19, 0.19], [-0.42, 0.13], 'white', 0.035),
  prism('y', rectangle([-0.12, 0.12], [-0.13, 0.11], 0.05), [0.15, 0.72], 'white', 0.02),
  surface('+z', 0.13).patch([-0.145, 0.145], [-0.04, 0.04], 'blue'),
];

const probe = [
  box([-0.045, 0.045], [0.26, 1], [-0.045, 0.045], 'graphite'),
  turned(
    'y',
    [0, 0],
    [
      [0, 0, 'red'],
      [0.018, 0.018],
      [0.006, 0.036, 'steel'],
      [0.008, 0.13],
      [0.03, 0.15],
      [0.03, 0.19, 'black'],
      [0.055, 0.21],
      [0.055, 0.26],
    ],
    6,
  ),
];

export default withStackLight([1.25, 1.7, 0.17], {
  body: [
    place(table, [MIDDLE, 0, 0]),
    place(desk, [0.93, 0, 0.55]),
    cylinder('y', [1.25, 0.17], 0.03, [0, 1.7], 'graphite', 6),
  ],
  nodes: [
    {
      name: 'bridge',
      at: [MIDDLE, 0.92, -0.5],
      shape: bridge,
      children: [
        {
          name: 'carriage',
          at: [0, 1.17, 0.21],
          shape: carriage,
          children: [{ name: 'probe', at: [0, -0.62, 0], shape: probe }],
        },
      ],
    },
  ],
  clips: {
    work: {
      seconds: 6,
      tracks: [
        { node: 'bridge', moves: [0.55, 0.75, 0.75, 0.55].map((z) => [0, 0, z]) },
        { node: 'carriage', moves: [-0.32, -0.16, 0.32, 0.16].map((x) => [x, 0, 0]) },
        {
          node: 'probe',
          moves: [-0.33, -0.15, -0.33, -0.1, -0.33, -0.15, -0.33, -0.1].map((y) => [0, y, 0]),
        },
      ],
    },
  },
  bindings: {
    anchors: {
      parts: [
        [MIDDLE - 0.24, 0.91, 0.36],
        [MIDDLE + 0.24, 0.91, 0.36],
      ],
      label: [0, 3.05, 0],
      operator: [0.9, 0, 1.3],
    },
    joints: [slide('X', 'carriage', 'x'), slide('Y', 'bridge', 'z', -1), slide('Z', 'probe', 'y')],
  },
});
