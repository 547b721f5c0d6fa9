/** A roller conveyor along Z. */
import { bothSides, box, cylinder } from './kit/solids.js';
import { spread } from './kit/vectors.js';

const TOP = 0.75;
const RADIUS = 0.052;
/** A hexagonal roller lies with a corner up. */
const AXLE = TOP - RADIUS;
const ROLLERS = spread(-1.12, 1.12, 17);

export default {
  body: [
    ROLLERS.map((z) => cylinder('x', [z, AXLE], RADIUS, [-0.28, 0.28], 'steel', 6)),
    bothSides([
      box([0.27, 0.31], [0.63, TOP + 0.015], [-1.2, 1.2], 'blue'),
      [-0.95, 0.89].map((z) => box([0.27, 0.31], [0, 0.63], [z, z + 0.06], 'slate')),
    ]),
    [-0.94, 0.9].map((z) => box([-0.27, 0.27], [0.18, 0.24], [z, z + 0.04], 'slate')),
    box([-0.1, 0.27], [0.44, 0.62], [0.55, 0.8], 'graphite'),
  ],
  bindings: { anchors: { parts: [0.84, 0.28, -0.28, -0.84].map((z) => [0, TOP, z]), label: [0, 1.3, 0] } },
};
