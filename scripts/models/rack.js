/** Open shelving, three levels of four places. */
import { bothSides, box, tube } from './kit/solids.js';
import { surface } from './kit/surface.js';

/** The most visible first. */
const SHELVES = [1.55, 0.9, 0.25];
const PLACES = [-0.66, -0.22, 0.22, 0.66];

export default {
  body: [
    bothSides([
      [-0.3, 0.24].map((z) => box([0.89, 0.95], [0, 1.8], [z, z + 0.06], 'blue')),
      [
        [0.25, 0.9, 1],
        [0.9, 1.55, -1],
      ].map(([from, to, lean]) =>
        tube(
          [
            [0.92, from, 0.27 * lean],
            [0.92, to, -0.27 * lean],
          ],
          0.016,
          'steel',
          4,
        ),
      ),
      box([0.9, 0.94], [1.72, 1.76], [-0.24, 0.24], 'blue'),
    ]),
    SHELVES.map((y) => [
      box([-0.92, 0.92], [y - 0.03, y], [-0.25, 0.25], 'grey'),
      [-0.29, 0.25].map((z) => box([-0.89, 0.89], [y - 0.085, y], [z, z + 0.04], 'orange')),
      PLACES.map((x) => surface('+z', 0.29).patch([x - 0.06, x + 0.06], [y - 0.065, y - 0.02], 'white')),
    ]),
  ],
  bindings: {
    anchors: { parts: SHELVES.flatMap((y) => PLACES.map((x) => [x, y, 0.04])), label: [0, 2.15, 0] },
  },
};
