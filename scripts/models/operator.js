/** A person 1.75 m tall, in work clothes, a hi-vis vest and a hard hat. Left and right limbs share their meshes. */
import { circle } from './kit/outlines.js';
import { bothSides, cylinder, prism, stack, turned } from './kit/solids.js';

const HIP = 0.9;

const oval = (halfWidth, halfDepth, z = 0) =>
  circle([0, 0], 1, 10).map(([u, v]) => [u * halfWidth, z + v * halfDepth]);

/** From the hip. */
const torso = [
  stack('y', [
    [-0.06, oval(0.19, 0.12), 'navy'],
    [0.06, oval(0.19, 0.125), 'hiVis'],
    [0.16, oval(0.18, 0.125), 'white'],
    [0.21, oval(0.185, 0.13), 'hiVis'],
    [0.3, oval(0.195, 0.135), 'white'],
    [0.35, oval(0.2, 0.135), 'hiVis'],
    [0.51, oval(0.215, 0.115)],
    [0.575, oval(0.09, 0.075), 'navy'],
  ]),
  stack('y', [
    [0.56, oval(0.05, 0.05), 'skin'],
    [0.61, oval(0.052, 0.06, 0.01)],
    [0.66, oval(0.078, 0.092, 0.012)],
    [0.76, oval(0.085, 0.1, 0.008)],
  ]),
  stack('y', [
    [0.696, oval(0.078, 0.075, 0.034), 'glass'],
    [0.724, oval(0.08, 0.076, 0.036)],
  ]),
  turned(
    'y',
    [0, 0.005],
    [
      [0.122, 0.74, 'white'],
      [0.108, 0.755],
      [0.098, 0.805],
      [0.06, 0.842],
      [0, 0.85],
    ],
    10,
  ),
  prism(
    'y',
    [
      [-0.085, 0.06],
      [0.085, 0.06],
      [0.06, 0.165],
      [-0.06, 0.165],
    ],
    [0.74, 0.752],
    'white',
  ),
  bothSides(cylinder('x', [0, 0.695], 0.036, [0.07, 0.1], 'graphite', 6)),
];

const leg = [
  stack('y', [
    [0.02, oval(0.092, 0.11), 'navy'],
    [-0.42, oval(0.072, 0.08, 0.015)],
    [-0.8, oval(0.058, 0.064)],
  ]),
  prism(
    'x',
    [
      [-0.07, -HIP],
      [0.18, -HIP],
      [0.17, -0.845],
      [0.06, -0.79],
      [-0.065, -0.79],
    ],
    [-0.052, 0.052],
    'black',
  ),
];
const upperArm = turned(
  'y',
  [0, 0],
  [
    [0, 0.056, 'blue'],
    [0.045, 0.038],
    [0.064, -0.02],
    [0.048, -0.3],
  ],
  8,
);
const forearm = turned(
  'y',
  [0, 0],
  [
    [0.048, 0.025, 'blue'],
    [0.038, -0.22, 'grey'],
    [0.048, -0.28],
    [0.025, -0.36],
  ],
  8,
);

const SIDES = Object.entries({ left: 1, right: -1 });
const arms = SIDES.map(([side, sign]) => ({
  name: `${side}-shoulder`,
  at: [sign * 0.205, 0.47, 0],
  turn: ['z', sign * 7],
  children: [
    {
      name: `${side}-arm`,
      shape: upperArm,
      children: [{ name: `${side}-forearm`, at: [0, -0.29, 0], turn: ['x', -12], shape: forearm }],
    },
  ],
}));
const legs = SIDES.map(([side, sign]) => ({ name: `${side}-leg`, at: [sign * 0.09, 0, 0], shape: leg }));

const swing = (node, ...degrees) => ({ node, axis: 'x', degrees });

export default {
  nodes: [
    { name: 'hips', at: [0, HIP, 0], children: [{ name: 'torso', shape: torso, children: arms }, ...legs] },
  ],
  clips: {
    work: {
      seconds: 2.4,
      tracks: [
        swing('torso', 6, 10, 7, 9),
        swing('left-arm', -28, -38, -30, -24),
        swing('left-forearm', -62, -50, -66, -70),
        swing('right-arm', -45, -22, -48, -30),
        swing('right-forearm', -42, -80, -38, -72),
      ],
    },
    // Two steps, of 0.7 m each.
    walk: {
      seconds: 1,
      tracks: [
        { node: 'hips', moves: [-0.03, 0.005, -0.03, 0.005].map((y) => [0, y, 0]) },
        swing('left-leg', -23, 0, 23, 0),
        swing('right-leg', 23, 0, -23, 0),
        swing('left-arm', 20, 0, -20, 0),
        swing('right-arm', -20, 0, 20, 0),
        swing('left-forearm', -12, -20, -38, -20),
        swing('right-forearm', -38, -20, -12, -20),
      ],
    },
  },
  bindings: {
    anchors: { label: [0, 2, 0] },
    status: { working: { clip: 'work' }, walking: { clip: 'walk' }, idle: {} },
  },
};
