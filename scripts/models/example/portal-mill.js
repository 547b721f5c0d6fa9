/** A five-axis portal mill: a tilted head on a bridge, over a round table. */
import { rectangle } from '../kit/outlines.js';
import { box, cylinder, place, prism, turned } from '../kit/solids.js';
import { surface } from '../kit/surface.js';
import { crown, materials, plinth, shell, touchScreen, variants } from './style.js';

const DECK = 0.75;

const portal = [
  [-1.45, DECK],
  [-0.9, DECK],
  [-0.9, 1.95, 0.25],
  [0.9, 1.95, 0.25],
  [0.9, DECK],
  [1.45, DECK],
  [1.45, 2.35],
  [-1.45, 2.35],
];

const guard = shell([-1.48, 1.48], [-1.08, 1.08], 0.42, [
  [DECK - 0.01, 0, 'glass'],
  [1.7, 0],
]);

const ram = [
  shell([-0.2, 0.2], [-0.4, 0.2], 0.12, [
    [0.12, 0.05, 'aluminium'],
    [0.2, 0],
    [1.15, 0],
    [1.2, 0.05],
  ]),
  cylinder('z', [0, 0.03], 0.15, [-0.19, 0.19], 'aluminium'),
  place(
    turned(
      'y',
      [0, 0],
      [
        [0.02, -0.36, 'aluminium'],
        [0.02, -0.26],
        [0.11, -0.18],
        [0.11, 0],
      ],
    ),
    [0, 0.03, 0],
    { z: 20 },
  ),
];

export default {
  materials,
  variants,
  body: [
    shell([-1.55, 1.55], [-1.15, 1.15], 0.45, plinth(DECK)),
    prism('z', portal, [-0.75, -0.2], 'graphite', 0.05),
    shell([-1.52, 1.52], [-0.85, -0.12], 0.2, [[2.2, 0.04, 'graphite'], ...crown(2.62)]),
    surface('+z', -0.2).slats([-1.2, 1.2], [2.02, 2.16], 2, 'aluminium'),
    turned(
      'y',
      [0, 0.3],
      [
        [0.66, DECK, 'orange'],
        [0.62, 0.84, 'aluminium'],
        [0.55, 0.84],
        [0.55, 0.95],
      ],
      16,
    ),
    surface('+y', 0.95).slats([-0.36, 0.36], [-0.02, 0.62], 6, 'graphite'),
    place(
      [
        prism('z', rectangle([-0.24, 0.24], [0, 0.62], 0.07), [0, 0.05], 'graphite'),
        touchScreen(surface('+z', 0.05), [0, 0.33]),
      ],
      [0.85, 0.85, 1.2],
      { x: -12 },
    ),
    box([0.78, 0.92], [0.66, 0.95], [1.1, 1.19], 'graphite'),
  ],
  nodes: [
    { name: 'Ram', at: [0, 1.62, 0.2], shape: ram },
    { name: 'Guard', shape: guard },
    { name: 'Table', at: [0, 0.95, 0.3] },
  ],
  clips: {
    Milling: {
      seconds: 5,
      tracks: [
        {
          node: 'Ram',
          moves: [
            [-0.38, -0.2, 0],
            [-0.12, -0.08, 0],
            [0.12, -0.12, 0],
            [-0.12, -0.08, 0],
          ],
        },
      ],
    },
  },
};
