import { clamp } from '@shoptwin/core/stats/clamp.js';

/** Metres, with y up and z towards the viewer, as in glTF. */
export interface Point {
  x: number;
  y: number;
  z: number;
}

/** A place, and a heading in radians anticlockwise from +z. */
export interface Spot extends Point {
  angle: number;
}

/** Linear red, green, blue and alpha. */
export type Colour = readonly [number, number, number, number];

export const WHITE: Colour = [1, 1, 1, 1];

/** A position on the floor plan, whose angle is in degrees. */
export function spotAt({ x, y, angle = 0 }: { x: number; y: number; angle?: number }): Spot {
  return { x, y: 0, z: -y, angle: (angle * Math.PI) / 180 };
}

/** Where a point that is given about a spot really is. */
export function within(spot: Spot, { x, y, z }: Point, angle = 0): Spot {
  const [cos, sin] = [Math.cos(spot.angle), Math.sin(spot.angle)];
  return {
    x: spot.x + cos * x + sin * z,
    y: spot.y + y,
    z: spot.z - sin * x + cos * z,
    angle: spot.angle + angle,
  };
}

export function colourOf(hex: string, alpha = 1): Colour {
  const [r, g, b] = [1, 3, 5].map((at) => (parseInt(hex.slice(at, at + 2), 16) / 255) ** 2.2);
  return [r, g, b, alpha];
}

/** Starts and ends gently. */
export function eased(share: number): number {
  const part = clamp(share);
  return part * part * (3 - 2 * part);
}
