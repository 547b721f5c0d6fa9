/** What the example vendor's machines share: rounded graphite shells, an orange band and a band of light. */
import { rectangle } from '../kit/outlines.js';
import { stack } from '../kit/solids.js';

export const materials = {
  graphite: { colour: 0x50545d, roughness: 0.38 },
  orange: { colour: 0xff6a13, roughness: 0.35 },
  aluminium: { colour: 0xd2d6db, roughness: 0.35, metalness: 0.5 },
  glass: { colour: 0x9cc4dc, roughness: 0.08, opacity: 0.22 },
  'light-off': { colour: 0x70757d, roughness: 0.2 },
  'light-white': { colour: 0xdcecff, glows: true },
  'light-green': { colour: 0x22e864, glows: true },
  'light-amber': { colour: 0xffc21a, glows: true },
  'light-red': { colour: 0xff2e24, glows: true },
};

export const variants = {
  'light-off': {
    off: 'light-off',
    ready: 'light-white',
    running: 'light-green',
    attention: 'light-amber',
    fault: 'light-red',
  },
};

/** A rounded body over a rectangle, through [height, inset, paint]. */
export function shell([left, right], [back, front], radius, sections) {
  const plan = (inset) =>
    rectangle([left + inset, right - inset], [back + inset, front - inset], radius - inset, 5);
  return stack(
    'y',
    sections.map(([y, inset, paint]) => [y, plan(inset), paint]),
  );
}

/** An upright touch screen, drawn on a surface about its middle. */
export function touchScreen(face, [u, v]) {
  return [
    face.patch([u - 0.16, u + 0.16], [v - 0.22, v + 0.22], 'aluminium', 0.03),
    face.over.disc([u, v + 0.08], 0.09, 'orange', 12),
    face.over.slats([u - 0.11, u + 0.11], [v - 0.17, v - 0.06], 3, 'graphite'),
  ];
}

/** The sections of a machine's base, up to its deck. */
export const plinth = (deck) => [
  [0, 0.08, 'graphite'],
  [0.14, 0],
  [deck - 0.26, 0, 'orange'],
  [deck - 0.12, 0, 'graphite'],
  [deck - 0.04, 0],
  [deck, 0.04],
];

/** The sections of a tower's top, with the band of light. */
export const crown = (top) => [
  [top - 0.26, 0, 'light-off'],
  [top - 0.12, 0, 'graphite'],
  [top - 0.05, 0],
  [top, 0.05],
];
