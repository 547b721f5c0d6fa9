/** A slant-bed CNC lathe, with a door that slides over the headstock. */
import { cabinetDoors, chipConveyor, controlPanel, feet, handle, warningSign } from './fittings.js';
import { slide } from './joints.js';
import { box, cylinder, place, prism, turned } from './kit/solids.js';
import { surface } from './kit/surface.js';
import { withStackLight } from './stack-light.js';

const FRONT = 0.8;
const ROOF = 1.85;
const CRADLE = 1.06;
/** [z, y] of the spindle's centre line. */
const CENTRES = [0.3, 1.16];
const DOOR_TRAVEL = 1.04;

const front = surface('+z', FRONT);
const leftEnd = surface('-x', -1.62);
const profile = [
  [-0.7, 0.34],
  [FRONT, 0.34],
  [FRONT, 1.4],
  [0.35, ROOF],
  [-0.7, ROOF],
];

const enclosure = [
  place(feet(1.22, [-0.55, 0.6]), [-0.2, 0, 0]),
  box([-1.58, 1.18], [0.08, 0.36], [-0.68, 0.75], 'graphite'),
  prism('x', profile, [-1.62, -0.52], 'white', 0.025),
  prism('x', profile, [0.56, 1.22], 'white', 0.025),
  box([-0.54, 0.58], [0.34, 0.82], [0.68, FRONT - 0.01], 'white'),
  box([-0.54, 0.58], [0.34, ROOF - 0.01], [-0.69, -0.5], 'grey'),
  box([-1.59, 0.6], [0.78, 0.84], [0.75, FRONT + 0.06], 'graphite'),
  box([-1.59, 0.6], [ROOF - 0.02, ROOF + 0.06], [-0.1, -0.04], 'graphite'),
  front.over.patch([-1.595, 1.195], [0.5, 0.58], 'teal'),
  front.patch([-1.42, -0.68], [1.04, 1.36], 'glass'),
  place(surface('+z', 0).patch([-1.42, -0.68], [0.06, 0.56], 'glass'), [0, 1.4, FRONT], { x: -45 }),
  surface('+x', 1.22).slats([-0.55, -0.2], [1.3, 1.65], 5),
  surface('+y', ROOF).slats([-1.4, -0.75], [-0.55, -0.22], 4, 'slate'),
  leftEnd.patch([-0.675, 0.775], [0.5, 0.58], 'teal'),
  leftEnd.slats([-0.5, -0.1], [0.95, 1.5], 7),
  turned('x', CENTRES, [
    [0.17, -1.62, 'graphite'],
    [0.15, -1.68, 'steel'],
    [0.07, -1.68, 'black'],
  ]),
  warningSign(front, [0.9, 0.7]),
  box([-1.4, 1], [0.2, 1.7], [-0.95, -0.68], 'grey', 0.02),
  cabinetDoors(surface('-z', -0.95), [-1.4, 1], [0.23, 1.67]),
  box([0.8, 1], [1.1, 1.38], [FRONT, 0.88], 'slate'),
  place(controlPanel(), [0.92, 1.28, 0.85], { x: -10 }),
];

const bed = [
  prism(
    'x',
    [
      [-0.5, 0.36],
      [0.68, 0.36],
      [0.68, 0.62],
      [0.3, 0.72],
      [-0.5, 1.4],
    ],
    [-0.53, 0.57],
    'slate',
  ),
  [
    [0.08, 0.91],
    [-0.3, 1.23],
  ].map(([z, y]) => cylinder('x', [z, y], 0.035, [-0.53, 0.57], 'steel', 4)),
  cylinder('x', CENTRES, 0.25, [-0.53, -0.46], 'graphite'),
  // The tailstock, and the steady that a part rests on.
  box([0.38, 0.57], [0.65, 1.28], [0.16, 0.44], 'teal', 0.025),
  turned(
    'x',
    CENTRES,
    [
      [0.05, 0.39, 'steel'],
      [0.05, 0.22],
      [0, 0.13],
    ],
    8,
  ),
  box([-0.15, 0.03], [0.65, CRADLE], [0.18, 0.42], 'iron'),
];

/** A strip of the door's section, across x: up the front, over the slope and along the roof. */
const doorRib = (x) =>
  prism(
    'x',
    [
      [0.81, 0.84],
      [0.85, 0.84],
      [0.85, 1.42],
      [0.37, 1.9],
      [-0.04, 1.9],
      [-0.04, 1.86],
      [0.355, 1.86],
      [0.81, 1.405],
    ],
    x,
    'teal',
  );
/** Its window is open: glass would cost a draw call and a sort. */
const door = [
  doorRib([-0.55, -0.43]),
  doorRib([0.43, 0.58]),
  box([-0.43, 0.43], [0.84, 1], [0.81, 0.85], 'teal'),
  box([-0.43, 0.43], [1.86, 1.9], [-0.04, 0.1], 'teal'),
  handle(0.505, [0.95, 1.36], 0.85),
];

const chuck = [
  turned(
    'x',
    [0, 0],
    [
      [0.18, 0, 'steel'],
      [0.18, 0.11],
      [0.165, 0.125],
    ],
  ),
  [0, 120, 240].map((x) =>
    place(box([0.1, 0.2], [0.06, 0.175], [-0.028, 0.028], 'graphite'), [0, 0, 0], { x }),
  ),
];

const turret = [
  box([0.07, 0.36], [-0.3, 0.17], [-0.3, 0.15], 'grey', 0.025),
  cylinder('x', [0, 0], 0.2, [-0.07, 0.07], 'iron', 8),
  [0, 90, 180, 270].map((x) =>
    place(box([-0.06, 0], [0.18, 0.29], [-0.025, 0.025], 'brass'), [0, 0, 0], { x: x + 45 }),
  ),
];

export default withStackLight([0.95, ROOF, -0.1], {
  body: [enclosure, bed, place(chipConveyor('teal'), [1.22, 0, 0.1])],
  nodes: [
    { name: 'door', at: [-DOOR_TRAVEL, 0, 0], shape: door },
    { name: 'spindle', at: [-0.46, CENTRES[1], CENTRES[0]], shape: chuck },
    // The cross slide runs up the slant of the bed.
    {
      name: 'z-axis',
      at: [0.15, 1.56, -0.1],
      children: [
        { name: 'x-axis', turn: ['x', -45], children: [{ name: 'turret', turn: ['x', 45], shape: turret }] },
      ],
    },
  ],
  clips: {
    work: {
      seconds: 4,
      tracks: [
        { node: 'door', moves: [[DOOR_TRAVEL, 0, 0]] },
        { node: 'spindle', axis: 'x', revolutions: 7 },
        { node: 'z-axis', moves: [0, -0.1, -0.2, -0.3, -0.3, 0].map((x) => [x, 0, 0]) },
        { node: 'x-axis', moves: [0.14, 0.14, 0.14, 0.14, 0.06, 0.06].map((feed) => [0, -feed, feed]) },
      ],
    },
  },
  bindings: {
    anchors: { parts: [[-0.06, CRADLE, CENTRES[0]]], label: [0, 2.65, 0], operator: [0.92, 0, 1.58] },
    joints: [slide('X', 'x-axis', 'y'), slide('Z', 'z-axis', 'x')],
  },
});
