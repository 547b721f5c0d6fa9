/** One bay of pallet racking, with cartons on three levels. Bays tile along X. */
import { bothSides, box, tube } from './kit/solids.js';
import { surface } from './kit/surface.js';

const HEIGHT = 3.6;
/** For each level: its height, and that of the carton on its left and on its right. */
const LEVELS = [
  [0, 0.8, 0.7],
  [1.25, 0.65, 0.8],
  [2.5, 0.75, 0],
];

const load = (x, y, height) => [
  box([x - 0.48, x + 0.48], [y, y + 0.12], [-0.52, 0.52], 'endGrain'),
  box([x - 0.44, x + 0.44], [y + 0.12, y + 0.12 + height], [-0.46, 0.46], 'wood'),
  surface('+z', 0.46).patch([x + 0.08, x + 0.34], [y + 0.3, y + 0.48], 'white'),
  surface('+y', y + 0.12 + height).patch([x - 0.04, x + 0.04], [-0.46, 0.46], 'endGrain'),
];

const brace = (level) =>
  tube(
    [level, level + 1].map((step) => [1.16, 0.2 + 1.1 * step, step % 2 === 0 ? -0.5 : 0.5]),
    0.02,
    'steel',
    4,
  );

export default {
  body: [
    bothSides([
      [-0.55, 0.47].map((z) => box([1.12, 1.2], [0, HEIGHT], [z, z + 0.08], 'blue')),
      [0, 1, 2].map(brace),
    ]),
    LEVELS.map(([y, ...cartons]) => [
      y > 0 ? [-0.54, 0.48].map((z) => box([-1.12, 1.12], [y - 0.12, y], [z, z + 0.06], 'orange')) : [],
      cartons.map((height, side) => (height > 0 ? load(1.1 * side - 0.55, y, height) : [])),
    ]),
  ],
  bindings: { anchors: { label: [0, HEIGHT + 0.4, 0] } },
};
