/** Two columns that raise parts to a bridge along Z, high enough for an arm to ride under it. */
import { bothSides, box } from './kit/solids.js';
import { surface } from './kit/surface.js';
import { withStackLight } from './stack-light.js';

const DECK = 2.1;

const column = (side) => {
  const span = (from, to) => [side * from, side * to].sort((a, b) => a - b);
  return [
    box([-0.27, 0.27], [0, 0.08], span(0.92, 1.3), 'graphite'),
    box([-0.2, 0.2], [0.08, DECK + 0.1], span(1.14, 1.3), 'teal', 0.015),
    box([-0.22, 0.22], [0.7, 0.75], span(0.82, 1.14), 'yellow'),
  ];
};

export default withStackLight([0, DECK + 0.1, -1.2], {
  body: [
    [-1, 1].map(column),
    box([-0.22, 0.22], [DECK - 0.08, DECK], [-1.14, 1.14], 'graphite'),
    surface('+y', DECK).slats([-0.2, 0.2], [-1.08, 1.08], 12, 'steel'),
    bothSides(box([0.22, 0.26], [DECK - 0.12, DECK + 0.03], [-1.14, 1.14], 'teal')),
  ],
  bindings: {
    anchors: { parts: [0, 0.44, -0.44, 0.88, -0.88].map((z) => [0, DECK, z]), label: [0, 2.95, 0] },
  },
});
