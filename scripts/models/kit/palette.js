/** The default models' paints, as two images one texel high, so that a whole model needs one material. */
import { encode } from 'fast-png';

/** [sRGB colour, roughness, metalness]. Metals stop short of 1, which is black in a scene with no environment. */
const PAINTS = {
  white: [0xe9ebed, 0.42, 0],
  grey: [0xaeb5bd, 0.5, 0],
  slate: [0x66707c, 0.55, 0],
  graphite: [0x3b424b, 0.55, 0],
  black: [0x1a1c20, 0.7, 0],
  steel: [0xc9ced4, 0.34, 0.55],
  iron: [0x858c95, 0.42, 0.5],
  granite: [0x33363c, 0.25, 0],
  blue: [0x1d66b3, 0.4, 0],
  navy: [0x27405f, 0.8, 0],
  teal: [0x12858f, 0.4, 0],
  orange: [0xf2741b, 0.4, 0],
  yellow: [0xf5bf1d, 0.45, 0],
  red: [0xcf2a26, 0.4, 0],
  green: [0x2fa35a, 0.4, 0],
  oxide: [0x9a4630, 0.5, 0],
  brass: [0xd0a44c, 0.35, 0.5],
  glass: [0x233746, 0.45, 0],
  screen: [0x12385e, 0.2, 0],
  pixels: [0x7fd0f5, 0.3, 0],
  wood: [0xd6b27c, 0.8, 0],
  endGrain: [0xa98250, 0.9, 0],
  firebrick: [0xdccbab, 0.95, 0],
  hiVis: [0xd9ee25, 0.8, 0],
  skin: [0xc8946e, 0.7, 0],
  redLens: [0x4a1a1a, 0.2, 0],
  amberLens: [0x523c16, 0.2, 0],
  greenLens: [0x173d26, 0.2, 0],
  casting: [0xe4e4e4, 0.6, 0.1],
  machined: [0xfafafa, 0.32, 0.25],
  bore: [0x505050, 0.6, 0.1],
};
const NAMES = Object.keys(PAINTS);
/** A power of two, which every GPU takes without resampling. */
const WIDTH = 2 ** Math.ceil(Math.log2(NAMES.length));

function image(texel) {
  const data = new Uint8Array(WIDTH * 3);
  data.set(Object.values(PAINTS).flatMap(texel));
  return encode({ width: WIDTH, height: 1, channels: 3, data });
}

export const colourImage = () => image(([rgb]) => [rgb >> 16, (rgb >> 8) & 255, rgb & 255]);
export const finishImage = () => image(([, roughness, metalness]) => [255, roughness * 255, metalness * 255]);

/** The texture coordinates of the middle of a paint's texel. */
export function texelOf(paint) {
  if (!PAINTS[paint]) throw new Error(`The palette has no paint "${paint}".`);
  return [(NAMES.indexOf(paint) + 0.5) / WIDTH, 0.5];
}
