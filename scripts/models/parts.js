/** Three workpieces, near white so that a product's colour can tint them. */
import { circle, rectangle } from './kit/outlines.js';
import { bothSides, cylinder, prism, turned } from './kit/solids.js';
import { surface } from './kit/surface.js';

const TEETH = 8;

export const housing = {
  body: [
    prism('y', rectangle([-0.2, 0.2], [-0.13, 0.13]), [0, 0.045], 'casting'),
    prism(
      'z',
      [
        [-0.14, 0.045],
        [0.14, 0.045],
        [0.125, 0.24, 0.1],
        [-0.125, 0.24, 0.1],
      ],
      [-0.09, 0.09],
      'casting',
    ),
    cylinder('z', [0, 0.135], 0.088, [-0.125, 0.125], 'machined', 12),
    surface('+z', 0.125).disc([0, 0.135], 0.056, 'bore', 12),
    surface('-z', -0.125).disc([0, 0.135], 0.056, 'bore', 12),
    bothSides([-0.09, 0.09].map((z) => surface('+y', 0.045).disc([0.168, z], 0.02, 'bore', 6))),
  ],
};

const [roots, tips] = [0.155, 0.2].map((radius) => circle([0, 0], radius, TEETH * 8));
const teeth = Array.from({ length: TEETH }, (_, i) => [
  roots[8 * i],
  tips[8 * i + 1],
  tips[8 * i + 4],
  roots[8 * i + 5],
]).flat();

export const gear = {
  body: [
    prism('y', teeth, [0, 0.09], 'machined'),
    cylinder('y', [0, 0], 0.085, [0.09, 0.14], 'casting', 8),
    surface('+y', 0.14).disc([0, 0], 0.05, 'bore'),
  ],
};

/** Lies along X, on a flat of its collar. */
export const shaft = {
  body: turned(
    'x',
    [0, 0.1 * Math.cos(Math.PI / 8)],
    [
      [0.045, -0.2, 'machined'],
      [0.045, -0.11],
      [0.1, -0.11, 'casting'],
      [0.1, -0.01, 'machined'],
      [0.065, -0.01],
      [0.065, 0.13],
      [0.042, 0.135],
      [0.042, 0.2],
    ],
    8,
  ),
};
