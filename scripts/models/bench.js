/** A fitter's workbench, with drawers, a vice and a tool board. */
import { bothSides, box, cylinder, place, prism, tube } from './kit/solids.js';
import { surface } from './kit/surface.js';
import { spread } from './kit/vectors.js';
import { withStackLight } from './stack-light.js';

const TOP = 0.9;

const drawers = surface('+z', 0.38);
const frame = [
  box([-1.05, 1.05], [TOP - 0.055, TOP], [-0.42, 0.45], 'wood', 0.01),
  surface('+y', TOP).patch([-0.5, 0.5], [-0.16, 0.38], 'navy'),
  box([0.42, 0.98], [0, 0.08], [-0.35, 0.33], 'graphite'),
  box([0.4, 1], [0.08, TOP - 0.055], [-0.38, 0.38], 'grey', 0.012),
  [
    [0.11, 0.35],
    [0.37, 0.53],
    [0.55, 0.68],
    [0.7, 0.82],
  ].map((y) => [
    drawers.patch([0.43, 0.97], y, 'blue'),
    drawers.over.patch([0.5, 0.9], [y[1] - 0.045, y[1] - 0.02], 'steel'),
  ]),
  [-0.38, 0.32].map((z) => box([-1, -0.94], [0, TOP - 0.055], [z, z + 0.06], 'slate')),
  box([-0.99, 0.4], [0.22, 0.25], [-0.37, 0.37], 'grey'),
  box([-0.8, -0.3], [0.25, 0.45], [0, 0.26], 'red', 0.02),
  bothSides([
    box([0.96, 1.01], [TOP, 1.95], [-0.42, -0.37], 'slate'),
    box([0.7, 0.73], [1.91, 1.95], [-0.38, -0.1], 'slate'),
  ]),
  box([-0.96, 0.96], [1.9, 1.95], [-0.42, -0.37], 'slate'),
  box([-0.8, 0.8], [1.87, 1.93], [-0.14, 0], 'white', 0.015),
];

const board = surface('+z', -0.38);
const spanner = (x, size) => [
  board.patch([x - 0.011, x + 0.011], [1.66 - size, 1.66], 'white'),
  board.over.disc([x, 1.66], 0.03, 'white', 6),
];
const bin = (x, paint) => [
  prism(
    'x',
    [
      [-0.38, 1.05],
      [-0.2, 1.05],
      [-0.18, 1.11],
      [-0.24, 1.17],
      [-0.38, 1.17],
    ],
    [x - 0.085, x + 0.085],
    paint,
  ),
  surface('+y', 1.17).patch([x - 0.07, x + 0.07], [-0.365, -0.25], 'graphite'),
];
const toolBoard = [
  box([-0.96, 0.96], [1, 1.78], [-0.41, -0.38], 'blue'),
  spread(-0.84, -0.48, 5).map((x, i) => spanner(x, 0.34 - 0.04 * i)),
  box([-0.3, -0.27], [1.32, 1.64], [-0.38, -0.355], 'wood'),
  box([-0.36, -0.21], [1.62, 1.68], [-0.38, -0.34], 'steel'),
  [-0.08, 0.01, 0.1].map((x) => [
    board.patch([x - 0.018, x + 0.018], [1.56, 1.68], 'orange'),
    board.seam(x, [1.4, 1.56], 'white'),
  ]),
  board.patch([0.36, 0.84], [1.34, 1.7], 'white'),
  board.over.slats([0.64, 0.8], [1.42, 1.64], 4, 'slate'),
  board.over.disc([0.5, 1.53], 0.09, 'grey'),
  spread(-0.8, 0.8, 8).map((x, i) => bin(x, i < 4 ? 'yellow' : 'grey')),
];

const vice = [
  cylinder('y', [0, 0], 0.1, [0, 0.03], 'graphite', 8),
  prism(
    'x',
    [
      [-0.14, 0.03],
      [0.05, 0.03],
      [0.05, 0.19],
      [0, 0.19],
      [-0.04, 0.12],
      [-0.14, 0.11],
    ],
    [-0.07, 0.07],
    'teal',
  ),
  prism(
    'x',
    [
      [0.1, 0.04],
      [0.18, 0.04],
      [0.18, 0.12],
      [0.14, 0.19],
      [0.1, 0.19],
    ],
    [-0.07, 0.07],
    'teal',
  ),
  cylinder('z', [0, 0.08], 0.022, [0.04, 0.24], 'steel', 6),
  tube(
    [
      [-0.08, 0.02, 0.22],
      [0.08, 0.14, 0.22],
    ],
    0.01,
    'steel',
    4,
  ),
];

export default withStackLight([0.985, 1.95, -0.395], {
  body: [frame, toolBoard, place(vice, [-0.8, TOP, 0.3])],
  bindings: {
    anchors: {
      parts: [
        [-0.23, TOP, 0.12],
        [0.25, TOP, 0.12],
      ],
      label: [0, 2.7, 0],
      operator: [0, 0, 0.8],
    },
  },
});
