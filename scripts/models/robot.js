/** A robot cell: the arm on a short rail, a fixture table and the controller. */
import { armAt, tracksThrough } from './arm.js';
import { display, warningSign } from './fittings.js';
import { bothSides, box, place } from './kit/solids.js';
import { surface } from './kit/surface.js';
import { track } from './rail.js';
import { withStackLight } from './stack-light.js';

const FIXTURE = 0.78;
const RAIL_Z = -0.55;

const table = [
  box([-0.8, 0.8], [0.66, 0.74], [0.25, 0.98], 'iron', 0.012),
  box([-0.7, 0.7], [0.18, 0.22], [0.33, 0.9], 'slate'),
  bothSides([
    [0.3, 0.85].map((z) => box([0.66, 0.74], [0, 0.66], [z, z + 0.08], 'blue')),
    box([0.14, 0.62], [0.74, FIXTURE], [0.38, 0.84], 'graphite'),
    box([0.62, 0.68], [0.74, 0.85], [0.55, 0.67], 'yellow'),
  ]),
];

const face = surface('+z', 0.9);
const controller = [
  box([1.03, 1.47], [0, 0.08], [0.38, 0.87], 'graphite'),
  box([1, 1.5], [0.08, 1.15], [0.35, 0.9], 'white', 0.02),
  face.patch([1.02, 1.48], [1.04, 1.1], 'orange'),
  display(face, [1.08, 1.42], [0.76, 0.98]),
  face.slats([1.08, 1.42], [0.18, 0.4], 4),
  warningSign(face, [1.25, 0.56]),
];

const rail = [track(3), bothSides(box([1.42, 1.52], [0, 0.3], [-0.3, 0.3], 'yellow'))];

const { node, joints } = armAt([0, 0, RAIL_Z], [0, -18, 26, 0, 55, 0]);
const above = (twist) => [0, 4, -8, 0, 94, twist];
const down = (twist) => [0, 10, 8, 0, 72, twist];

export default withStackLight([1.35, 1.15, 0.5], {
  body: [table, controller, place(rail, [0, 0, RAIL_Z])],
  nodes: [node],
  clips: {
    work: {
      seconds: 6,
      tracks: [
        { node: 'carriage', moves: [-0.38, -0.38, -0.38, 0, 0.38, 0.38, 0.38, 0].map((x) => [x, 0, 0]) },
        ...tracksThrough([
          above(0),
          down(0),
          above(0),
          [-25, -12, 6, 20, 70, 45],
          above(90),
          down(90),
          above(90),
          [25, -12, 6, -20, 70, 45],
        ]),
      ],
    },
  },
  bindings: {
    anchors: {
      parts: [
        [-0.38, FIXTURE, 0.61],
        [0.38, FIXTURE, 0.61],
      ],
      label: [0, 2.4, 0],
      operator: [1.25, 0, 1.55],
    },
    joints,
  },
});
