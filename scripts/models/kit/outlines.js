/** Flat outlines: lists of [u, v], or of [u, v, radius, points] where a corner is rounded. */
import { spread } from './vectors.js';

const ARC_POINTS = 4;

export function rectangle([left, right], [bottom, top], ...rounding) {
  return [
    [left, bottom, ...rounding],
    [right, bottom, ...rounding],
    [right, top, ...rounding],
    [left, top, ...rounding],
  ];
}

/** Starts half a side round, so that a multiple of four sides has flats on both axes. */
export function circle([u, v], radius, sides) {
  return Array.from({ length: sides }, (_, i) => {
    const angle = (2 * Math.PI * (i + 0.5)) / sides;
    return [u + radius * Math.cos(angle), v + radius * Math.sin(angle)];
  });
}

function direction(from, to) {
  const distance = Math.hypot(to[0] - from[0], to[1] - from[1]);
  return [(to[0] - from[0]) / distance, (to[1] - from[1]) / distance];
}

/** Rounds or bevels each corner, and moves the edges in by `inset`. The count of points is the same for any inset. */
export function trace(outline, bevel = 0, inset = 0) {
  const next = (i) => outline[(i + 1) % outline.length];
  const winding = Math.sign(outline.reduce((sum, [u, v], i) => sum + u * next(i)[1] - v * next(i)[0], 0));
  return outline.flatMap(([u, v, radius, points = ARC_POINTS], i) => {
    const [into, out] = [direction(outline.at(i - 1), [u, v]), direction([u, v], next(i))];
    const mitre = (winding * inset) / (1 + into[0] * out[0] + into[1] * out[1]);
    const corner = [u - (into[1] + out[1]) * mitre, v + (into[0] + out[0]) * mitre];
    const cut = Math.max((radius ?? bevel) - inset, 0);
    const steps = radius ? spread(0, 1, points) : bevel ? [0, 1] : [0];
    return steps.map((t) =>
      corner.map((value, k) => value + cut * (t * t * out[k] - (1 - t) ** 2 * into[k])),
    );
  });
}
