/** A vertical machining centre with a travelling head, a pair of doors and an open roof. */
import { cabinetDoors, chipConveyor, controlPanel, feet, handle, warningSign } from './fittings.js';
import { slide } from './joints.js';
import { rectangle } from './kit/outlines.js';
import { bothSides, box, cylinder, place, prism, tube, turned } from './kit/solids.js';
import { surface } from './kit/surface.js';
import { withStackLight } from './stack-light.js';

const TABLE = 0.95;
const ROOF = 2.1;
const FRONT = 0.95;
const DOOR_TRAVEL = 0.58;

const front = surface('+z', FRONT);
const side = surface('+x', 1.22);

const enclosure = [
  feet(1.05, [-0.75, 0.75]),
  box([-1.18, 1.18], [0.08, 0.3], [-0.9, 0.9], 'graphite'),
  bothSides([
    prism(
      'x',
      [
        [-0.92, 0.28],
        [FRONT, 0.28],
        [FRONT, ROOF - 0.12],
        [FRONT - 0.2, ROOF],
        [-0.92, ROOF],
      ],
      [0.64, 1.22],
      'white',
      0.025,
    ),
    front.patch([0.76, 1.12], [1, 1.78], 'glass'),
    side.patch([-0.1, 0.7], [1.1, 1.8], 'graphite', 0.07),
    side.over.patch([-0.06, 0.66], [1.14, 1.76], 'glass', 0.05),
    side.seam(-0.28, [0.31, ROOF - 0.03]),
    side.patch([-0.89, 0.92], [0.62, 0.72], 'blue'),
    side.slats([-0.78, -0.42], [1.5, 1.8], 5),
    surface('-x', 0.64).patch([-0.5, 0.88], [0.7, 1.92], 'grey'),
  ]),
  box([-0.66, 0.66], [0.28, 0.8], [0.8, FRONT - 0.01], 'white'),
  box([-1.2, 1.2], [0.76, 0.82], [0.9, FRONT + 0.06], 'graphite'),
  box([-1.2, 1.2], [1.94, 1.98], [0.92, FRONT + 0.06], 'graphite'),
  surface('+z', FRONT - 0.01).slats([-0.4, 0.4], [0.4, 0.6], 4, 'slate'),
  warningSign(front, [0.93, 0.54]),
  surface('+y', ROOF).slats([-1.1, -0.76], [0.1, 0.6], 5, 'slate'),
  turned(
    'y',
    [0.93, -0.45],
    [
      [0.2, ROOF, 'grey'],
      [0.2, 2.36],
      [0.16, 2.4, 'graphite'],
    ],
  ),
];

const workArea = [
  box([-0.65, 0.65], [0.3, 0.7], [-0.55, 0.81], 'slate'),
  box([-0.4, 0.4], [0.7, 0.86], [-0.5, 0.66], 'iron'),
  box([-0.56, 0.56], [0.85, TABLE], [0.02, 0.66], 'steel', 0.012),
  surface('+y', TABLE).slats([-0.545, 0.545], [0.1, 0.58], 5, 'iron'),
];

const column = [
  box([-0.7, 0.7], [0.3, 2.5], [-1, -0.5], 'slate', 0.03),
  surface('-z', -1).slats([-0.5, 0.5], [2.08, 2.36], 4),
  surface('+z', -0.5).slats([-0.62, 0.62], [0.95, 2.4], 10),
  box([-1, 1], [0.2, 1.95], [-1.2, -0.9], 'grey', 0.02),
  cabinetDoors(surface('-z', -1.2), [-1, 1], [0.23, 1.92]),
  // The tool magazine.
  turned(
    'x',
    [-0.38, 2.05],
    [
      [0.46, -0.72, 'blue'],
      [0.46, -1.04],
      [0.42, -1.08, 'graphite'],
      [0.14, -1.1, 'steel'],
    ],
    16,
  ),
];

const pendant = [
  tube(
    [
      [1.1, ROOF, 0.55],
      [1.1, 2.18, 0.55],
      [1.43, 2.18, 1.02],
      [1.43, 1.7, 1.02],
    ],
    0.032,
    'slate',
  ),
  place(controlPanel(), [1.45, 1.42, 0.98], { y: -22 }),
];

/** The same either way up, so that the other door is this one turned over. Its window is open. */
const door = [
  box([-0.63, -0.54], [-0.56, 0.56], [0, 0.045], 'blue'),
  box([-0.11, -0.004], [-0.56, 0.56], [0, 0.045], 'blue'),
  [
    [-0.56, -0.44],
    [0.44, 0.56],
  ].map((y) => box([-0.54, -0.11], y, [0, 0.045], 'blue')),
  handle(-0.055, [-0.26, 0.26], 0.045),
];

const head = [
  prism('y', rectangle([-0.21, 0.21], [-0.24, 0.21], 0.09), [0.3, 0.9], 'white', 0.025),
  box([-0.16, 0.16], [0.38, 0.78], [-0.84, -0.2], 'grey'),
  surface('+z', 0.21).patch([-0.05, 0.05], [0.33, 0.87], 'blue'),
  turned(
    'y',
    [0, 0],
    [
      [0.14, 0.9, 'graphite'],
      [0.14, 1.08],
      [0.11, 1.11],
    ],
    10,
  ),
  cylinder('y', [0, 0], 0.13, [0.22, 0.3], 'iron', 10),
  bothSides(
    tube(
      [
        [0.16, 0.31, 0.08],
        [0.17, 0.17, 0.08],
        [0.09, 0.08, 0.04],
      ],
      0.013,
      'orange',
      4,
    ),
  ),
];

const spindle = [
  turned(
    'y',
    [0, 0],
    [
      [0.02, -0.08, 'brass'],
      [0.02, 0.04, 'steel'],
      [0.045, 0.05],
      [0.08, 0.17],
      [0.08, 0.22],
    ],
    8,
  ),
  box([-0.095, 0.095], [0.16, 0.2], [-0.02, 0.02], 'black'),
];

export default withStackLight([0.95, ROOF, 0.1], {
  body: [enclosure, workArea, column, pendant, place(chipConveyor('blue'), [-1.22, 0, 0.2], { y: 180 })],
  nodes: [
    { name: 'door', at: [-DOOR_TRAVEL, 1.38, FRONT + 0.008], shape: door },
    { name: 'door-right', at: [DOOR_TRAVEL, 1.38, FRONT + 0.008], turn: ['z', 180], shape: door },
    {
      name: 'x-axis',
      at: [0, 1.62, -0.12],
      children: [
        {
          name: 'y-axis',
          children: [{ name: 'z-axis', shape: head, children: [{ name: 'spindle', shape: spindle }] }],
        },
      ],
    },
  ],
  clips: {
    work: {
      seconds: 4,
      tracks: [
        { node: 'door', moves: [[DOOR_TRAVEL, 0, 0]] },
        { node: 'door-right', moves: [[-DOOR_TRAVEL, 0, 0]] },
        { node: 'x-axis', moves: [-0.34, -0.14, -0.14, 0.14, 0.34, 0.34, 0.14, -0.34].map((x) => [x, 0, 0]) },
        { node: 'y-axis', moves: [0.34, 0.34, 0.44, 0.44].map((z) => [0, 0, z]) },
        {
          node: 'z-axis',
          moves: [-0.36, -0.36, -0.2, -0.36, -0.36, -0.36, -0.2, -0.2].map((y) => [0, y, 0]),
        },
        { node: 'spindle', axis: 'y', revolutions: 8 },
      ],
    },
  },
  bindings: {
    anchors: {
      parts: [
        [-0.29, TABLE, 0.34],
        [0.29, TABLE, 0.34],
      ],
      label: [0, 3, 0],
      operator: [1.25, 0, 1.7],
    },
    joints: [slide('X', 'x-axis', 'x'), slide('Y', 'y-axis', 'z', -1), slide('Z', 'z-axis', 'y')],
  },
});
