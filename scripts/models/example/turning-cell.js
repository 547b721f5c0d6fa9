/** A lathe under a glass canopy, between two towers. */
import { box, place, prism, turned } from '../kit/solids.js';
import { surface } from '../kit/surface.js';
import { crown, materials, plinth, shell, touchScreen, variants } from './style.js';

const DECK = 0.8;

const guard = prism(
  'x',
  [
    [-0.5, DECK - 0.01],
    [0.7, DECK - 0.01],
    [0.7, 1.62, 0.5, 6],
    [-0.5, 1.62],
  ],
  [-0.9, 1.1],
  'glass',
);

export default {
  materials,
  variants,
  body: [
    shell([-1.6, 1.6], [-0.85, 0.85], 0.35, plinth(DECK)),
    [
      [-1.55, -0.65],
      [0.85, 1.55],
    ].map((x) => shell(x, [-0.8, 0.8], 0.3, [[DECK, 0, 'graphite'], ...crown(1.95)])),
    box([-0.9, 1.1], [DECK, 1.62], [-0.7, -0.5], 'graphite'),
    surface('+z', -0.5).slats([-0.65, 0.85], [1.1, 1.45], 3, 'aluminium'),
    box([-0.25, 0.05], [DECK, 1.08], [-0.05, 0.25], 'orange'),
    turned(
      'x',
      [0.1, 1.18],
      [
        [0.14, 0.86, 'orange'],
        [0.12, 0.5, 'aluminium'],
        [0.05, 0.5],
        [0.05, 0.2],
        [0, 0.11],
      ],
      10,
    ),
    touchScreen(surface('+z', 0.8), [-1.1, 1.32]),
  ],
  nodes: [
    { name: 'Guard', shape: guard },
    {
      name: 'Chuck',
      at: [-0.65, 1.18, 0.1],
      shape: [
        turned(
          'x',
          [0, 0],
          [
            [0.22, 0, 'aluminium'],
            [0.22, 0.22],
            [0.19, 0.25],
          ],
        ),
        [0, 120, 240].map((x) =>
          place(box([0.2, 0.35], [0.06, 0.2], [-0.03, 0.03], 'aluminium'), [0, 0, 0], { x }),
        ),
      ],
    },
  ],
  clips: { Turning: { seconds: 1, tracks: [{ node: 'Chuck', axis: 'x', revolutions: 2 }] } },
};
