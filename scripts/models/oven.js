/** A bogie-hearth furnace. Its door stays up and its hearth out, so that the batch shows; at work it glows. */
import { display, warningSign } from './fittings.js';
import { bothSides, box, cylinder, place, prism, tube, turned } from './kit/solids.js';
import { surface } from './kit/surface.js';
import { spread } from './kit/vectors.js';
import { withStackLight } from './stack-light.js';

const HEARTH = 0.72;
const MOUTH = 0.05;
const LINTEL = 1.55;
/** The furnace's x. The control cabinet takes the rest of the width. */
const MIDDLE = -0.3;

const chamber = [
  box([-1.08, 1.08], [0, 0.25], [-1.2, MOUTH - 0.02], 'graphite'),
  prism(
    'z',
    [
      [-1.1, LINTEL],
      [1.1, LINTEL],
      [1.1, 1.85],
      [0.85, 2.05],
      [-0.85, 2.05],
      [-1.1, 1.85],
    ],
    [-1.22, MOUTH],
    'grey',
  ),
  box([-0.8, 0.8], [0.25, LINTEL], [-1.22, -0.7], 'grey'),
  box([-1.08, 1.08], [1.5, 1.6], [-1.25, -1.21], 'oxide'),
  box([-0.9, 0.9], [0.45, 1.3], [-1.27, -1.21], 'slate'),
  surface('-z', -1.27).slats([-0.7, 0.7], [0.6, 1.15], 6),
  surface('+z', -0.7).patch([-0.8, 0.8], [HEARTH, LINTEL], 'firebrick'),
  surface('+z', -0.7).over.slats([-0.75, 0.75], [0.74, 1.5], 5, 'oxide'),
  bothSides([
    box([0.8, 1.1], [0.25, LINTEL], [-1.22, MOUTH], 'grey'),
    surface('-x', 0.8).patch([-0.7, MOUTH], [0.6, LINTEL], 'firebrick'),
    surface('+z', MOUTH).patch([0.8, 0.95], [0.6, LINTEL], 'firebrick'),
    box([0.95, 1.15], [0, 2.6], [MOUTH - 0.06, 0.22], 'oxide', 0.015),
    cylinder('z', [0.6, 2.68], 0.11, [0.1, 0.17], 'steel', 8),
    box([0.59, 0.61], [2.25, 2.5], [0.13, 0.15], 'black'),
    tube(
      [
        [1.22, 0, -0.3],
        [1.22, 1.1, -0.3],
        [1.22, 1.1, -0.85],
        [1.08, 1.1, -0.85],
      ],
      0.028,
      'yellow',
    ),
    cylinder('x', [-0.3, 0.85], 0.1, [1.1, 1.27], 'graphite', 8),
  ]),
  [-1.25, -0.65].map((z) =>
    prism(
      'z',
      [
        [-1.16, 0],
        [-1.08, 0],
        [-1.08, 1.84],
        [-0.84, 2.03],
        [0.84, 2.03],
        [1.08, 1.84],
        [1.08, 0],
        [1.16, 0],
        [1.16, 1.88],
        [0.87, 2.11],
        [-0.87, 2.11],
        [-1.16, 1.88],
      ],
      [z, z + 0.1],
      'oxide',
    ),
  ),
  box([-1.18, 1.18], [2.48, 2.64], [MOUTH - 0.08, 0.24], 'oxide', 0.015),
  turned(
    'y',
    [0.3, -0.9],
    [
      [0.22, 2.05, 'iron'],
      [0.15, 2.25, 'steel'],
      [0.15, 2.8],
      [0.18, 2.8],
      [0.18, 2.86],
      [0.13, 2.86, 'black'],
    ],
  ),
  turned(
    'y',
    [-0.4, -0.35],
    [
      [0.19, 2.05, 'graphite'],
      [0.13, 2.12, 'blue'],
      [0.13, 2.36],
      [0.1, 2.4, 'graphite'],
    ],
    10,
  ),
];

const doorFace = surface('+z', 0.2);
const door = [
  box([-0.94, 0.94], [1.5, 2.3], [MOUTH + 0.01, 0.2], 'white', 0.02),
  doorFace.patch([-0.92, 0.92], [1.53, 1.65], 'yellow'),
  spread(-0.9, 0.7, 7).map((x) =>
    doorFace.over.polygon(
      [
        [x, 1.53],
        [x + 0.12, 1.53],
        [x + 0.2, 1.65],
        [x + 0.08, 1.65],
      ],
      'black',
    ),
  ),
  [-0.45, 0.45].map((x) => doorFace.seam(x, [1.65, 2.28])),
  warningSign(doorFace, [0, 1.94], 0.16),
];

const bogie = [
  bothSides([
    box([0.6, 0.68], [0, 0.05], [MOUTH - 0.02, 1.29], 'iron'),
    [0.4, 1].map((z) => cylinder('x', [z, 0.19], 0.145, [0.6, 0.7], 'black', 10)),
  ]),
  box([-0.79, 0.79], [0.28, 0.52], [-0.7, 1.25], 'graphite', 0.015),
  box([-0.77, 0.77], [0.52, HEARTH - 0.04], [-0.7, 1.22], 'firebrick'),
  [-0.5, 0, 0.5].map((x) => box([x - 0.19, x + 0.19], [HEARTH - 0.04, HEARTH], [0.12, 1.16], 'graphite')),
  surface('+z', 1.25).patch([-0.77, 0.77], [0.36, 0.44], 'yellow'),
];

const cabinetFace = surface('+z', 0.3);
const cabinet = [
  box([-0.22, 0.22], [0, 0.12], [-0.22, 0.27], 'graphite'),
  box([-0.25, 0.25], [0.12, 1.75], [-0.25, 0.3], 'white', 0.02),
  display(cabinetFace, [-0.18, 0.18], [1.35, 1.62]),
  ['green', 'graphite', 'red'].map((paint, i) => cabinetFace.disc([(i - 1) * 0.12, 1.2], 0.032, paint)),
  cabinetFace.slats([-0.16, 0.16], [0.25, 0.5], 4),
];

const heat = [
  surface('+z', -0.69).slats([-0.75, 0.75], [0.74, 1.5], 5, 'heat'),
  bothSides(surface('-x', 0.795).slats([-0.66, 0], [0.74, 1.5], 5, 'heat')),
  surface('+y', HEARTH - 0.035).patch([-0.74, 0.74], [-0.68, 1.19], 'heat'),
];

const oven = {
  body: [place([chamber, door, bogie], [MIDDLE, 0, 0]), place(cabinet, [1.27, 0, 0.35])],
  nodes: [{ name: 'heat', at: [MIDDLE, 0, 0], shape: heat }],
  materials: { heat: { colour: 0xff7d26, unlit: true } },
  bindings: {
    anchors: {
      parts: [0.9, 0.4].flatMap((z) => [0, -0.5, 0.5].map((x) => [MIDDLE + x, HEARTH, z])),
      label: [0, 3.1, 0],
      operator: [1.27, 0, 1.3],
    },
  },
};

export default withStackLight([1.27, 1.75, 0.35], oven, ['heat']);
