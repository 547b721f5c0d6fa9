/** A EUR pallet, 1200 × 800 × 144 mm, with its length along X. */
import { box } from './kit/solids.js';

const TOP = 0.144;
const LENGTH = [-0.6, 0.6];
const CROSS_BOARDS = [
  [-0.6, -0.455],
  [-0.0725, 0.0725],
  [0.455, 0.6],
];
const RUNNERS = [
  [-0.4, -0.3],
  [-0.0725, 0.0725],
  [0.3, 0.4],
];
const DECK = [
  [-0.4, -0.255],
  [-0.214, -0.114],
  [-0.0725, 0.0725],
  [0.114, 0.214],
  [0.255, 0.4],
];

export default {
  body: [
    RUNNERS.map((z) => [
      box(LENGTH, [0, 0.022], z, 'wood'),
      CROSS_BOARDS.map((x) => box(x, [0.022, 0.1], z, 'endGrain')),
    ]),
    CROSS_BOARDS.map((x) => box(x, [0.1, 0.122], [-0.4, 0.4], 'endGrain')),
    DECK.map((z) => box(LENGTH, [0.122, TOP], z, 'wood')),
  ],
  bindings: {
    anchors: {
      parts: [0.2, -0.2].flatMap((z) => [-0.41, 0, 0.41].map((x) => [x, TOP, z])),
      label: [0, 0.7, 0],
    },
  },
};
