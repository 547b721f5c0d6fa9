/** An optical measuring cell, whose scanner circles the part. It is in millimetres, as CAD exports often are. */
import { bothSides, box, cylinder, place, tube, turned } from '../kit/solids.js';
import { surface } from '../kit/surface.js';
import { crown, materials, plinth, shell, variants } from './style.js';

const DECK = 0.75;

const guard = shell([-1, 1], [-1, 1], 0.52, [
  [DECK - 0.01, 0, 'glass'],
  [1.85, 0],
]);

const scanner = [
  box([-0.3, 0.3], [-0.08, 0.08], [-0.08, 0.08], 'aluminium', 0.03),
  bothSides(cylinder('z', [0.19, 0], 0.05, [0.07, 0.15], 'aluminium', 8)),
];

export default {
  unitsPerMetre: 1000,
  materials,
  variants,
  body: [
    shell([-1.1, 1.1], [-1.1, 1.1], 0.6, plinth(DECK)),
    shell([-0.45, 0.45], [-1.04, -0.72], 0.15, [
      [DECK, 0, 'graphite'],
      [2.2, 0],
    ]),
    shell([-0.6, 0.6], [-1.1, 0.25], 0.3, [[2.1, 0.06, 'graphite'], ...crown(2.45)]),
    surface('+z', -0.72).patch([-0.06, 0.06], [DECK, 2.1], 'orange'),
    surface('+y', 2.45).disc([0, -0.15], 0.22, 'orange', 16),
    turned(
      'y',
      [0, 0],
      [
        [0.5, DECK, 'orange'],
        [0.46, 0.84, 'aluminium'],
        [0.4, 0.84],
        [0.4, 0.92],
      ],
      16,
    ),
  ],
  nodes: [
    { name: 'Guard', shape: guard },
    {
      name: 'Scanner',
      shape: [
        tube(
          [
            [0, 2.12, 0],
            [0, 2, 0],
            [0, 1.92, -0.42],
            [0, 1.6, -0.52],
          ],
          0.045,
          'aluminium',
          8,
        ),
        place(scanner, [0, 1.55, -0.5], { x: 45 }),
      ],
    },
  ],
  clips: { Scanning: { seconds: 8, tracks: [{ node: 'Scanner', axis: 'y', revolutions: 1 }] } },
};
