/** A six-axis arm with a gripper. With every joint at zero the upper arm is upright and the forearm points to +Z. */
import { slide, turn } from './joints.js';
import { rectangle } from './kit/outlines.js';
import { bothSides, box, cylinder, prism, stack, tube, turned } from './kit/solids.js';

/** It straddles the rail, and stands as well on the floor. */
const carriage = [
  box([-0.36, 0.36], [0.2, 0.28], [-0.34, 0.34], 'grey', 0.015),
  [-0.33, 0.28].map((z) => box([-0.32, 0.32], [0, 0.2], [z, z + 0.05], 'slate')),
  turned(
    'y',
    [0, 0],
    [
      [0.29, 0.28, 'graphite'],
      [0.24, 0.34],
      [0.24, 0.42],
    ],
    14,
  ),
];

const turret = [
  turned(
    'y',
    [0, 0],
    [
      [0.25, 0, 'orange'],
      [0.25, 0.07],
      [0.2, 0.12],
    ],
    14,
  ),
  prism(
    'x',
    [
      [-0.18, 0.08],
      [0.2, 0.08],
      [0.32, 0.3],
      [0.1, 0.44],
      [-0.12, 0.28],
    ],
    [-0.15, 0.08],
    'orange',
    0.025,
  ),
  turned(
    'x',
    [0.18, 0.3],
    [
      [0.08, -0.33, 'black'],
      [0.09, -0.18, 'orange'],
      [0.17, -0.17],
      [0.17, 0.09],
    ],
    16,
  ),
];

const upperArm = [
  turned(
    'x',
    [0, 0],
    [
      [0.175, 0.09, 'orange'],
      [0.175, 0.23],
      [0.15, 0.255],
      [0.1, 0.255, 'graphite'],
    ],
    16,
  ),
  stack(
    'y',
    [
      [0.05, rectangle([0.1, 0.24], [-0.14, 0.14]), 'orange'],
      [0.45, rectangle([0.11, 0.23], [-0.1, 0.07])],
      [0.78, rectangle([0.1, 0.22], [-0.1, 0.1])],
    ],
    0.03,
  ),
  turned(
    'x',
    [0, 0.8],
    [
      [0.135, 0.09, 'orange'],
      [0.135, 0.21],
      [0.115, 0.235],
      [0.07, 0.235, 'graphite'],
    ],
  ),
];

const elbow = [
  prism(
    'x',
    [
      [-0.12, -0.1],
      [0.1, -0.12],
      [0.25, 0.02],
      [0.25, 0.23],
      [-0.16, 0.23],
    ],
    [-0.12, 0.1],
    'orange',
    0.03,
  ),
  cylinder('x', [0, 0], 0.07, [-0.26, -0.11], 'black', 8),
  [-0.06, 0.045].map((x) => cylinder('z', [x, 0.13], 0.05, [-0.33, -0.13], 'black', 6)),
  tube(
    [
      [-0.01, 0.16, -0.3],
      [-0.01, 0.26, -0.24],
      [-0.01, 0.27, 0.12],
      [-0.01, 0.2, 0.24],
    ],
    0.028,
    'black',
  ),
];

const forearm = [
  turned(
    'z',
    [0, 0],
    [
      [0.1, 0, 'graphite'],
      [0.1, 0.04, 'orange'],
      [0.07, 0.26],
      [0.075, 0.5],
    ],
    10,
  ),
  bothSides(
    prism(
      'x',
      [
        [0.42, -0.055],
        [0.68, -0.08, 0.07],
        [0.68, 0.08, 0.07],
        [0.42, 0.055],
      ],
      [0.05, 0.09],
      'orange',
    ),
  ),
];

const wrist = [
  cylinder('x', [0, 0], 0.07, [-0.05, 0.05], 'graphite', 8),
  cylinder('z', [0, 0], 0.05, [0, 0.13], 'graphite', 8),
];

const gripper = [
  cylinder('z', [0, 0], 0.07, [0, 0.03], 'steel', 8),
  box([-0.13, 0.13], [-0.05, 0.05], [0.03, 0.11], 'slate'),
  bothSides(
    prism(
      'y',
      [
        [0.08, 0.11],
        [0.12, 0.11],
        [0.12, 0.19],
        [0.09, 0.26],
        [0.08, 0.26],
      ],
      [-0.03, 0.03],
      'steel',
    ),
  ),
];

const LINKS = [
  { name: 'a1', axis: 'y', at: [0, 0.42, 0], shape: turret },
  { name: 'a2', axis: 'x', at: [0, 0.3, 0.18], shape: upperArm },
  { name: 'a3', axis: 'x', at: [0, 0.8, 0], shape: elbow },
  { name: 'a4', axis: 'z', at: [0, 0.12, 0.25], shape: forearm },
  { name: 'a5', axis: 'x', at: [0, 0, 0.6], shape: wrist },
  { name: 'a6', axis: 'z', at: [0, 0, 0.13], shape: gripper },
];

/** The arm at a point, resting in a pose of six angles. Signals count from zero, whatever that pose. */
export function armAt(at, rest) {
  const children = LINKS.reduceRight(
    (children, link, i) => [{ ...link, turn: [link.axis, rest[i]], children }],
    [{ name: 'grip', at: [0, 0, 0.22] }],
  );
  return {
    node: { name: 'carriage', at, shape: carriage, children },
    joints: [
      ...LINKS.map(({ name, axis }, i) => turn(name.toUpperCase(), name, axis, -rest[i])),
      slide('rail', 'carriage', 'x'),
    ],
  };
}

/** A clip's tracks that pass through poses of six angles. */
export const tracksThrough = (poses) =>
  LINKS.map(({ name, axis }, i) => ({ node: name, axis, degrees: poses.map((pose) => pose[i]) }));

const { node, joints } = armAt([0, 0, 0], [0, 0, 0, 0, 0, 0]);

export default { nodes: [node], bindings: { anchors: { label: [0, 2.1, 0] }, joints } };
