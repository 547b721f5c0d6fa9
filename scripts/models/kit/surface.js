/** Flat markings, such as seams, vents and screens, at two triangles a rectangle. */
import { circle, rectangle, trace } from './outlines.js';
import { areaVector, AXES, dot, lift, spread } from './vectors.js';

/** Metres between layers of markings: enough for a depth buffer across a hall. */
const LAYER = 0.003;
const SEAM = 0.007;

/** Draws on the plane at `level` that faces a side, such as '+z'. `over` draws one layer further out. */
export function surface(side, level) {
  const [sign, axis] = [side[0] === '+' ? 1 : -1, side[1]];
  function polygon(outline, paint) {
    const points = trace(outline).map((point) => lift(axis, point, level + sign * LAYER));
    if (dot(areaVector(points), AXES[axis]) * sign < 0) points.reverse();
    return { faces: [{ points, paint }], smooth: false, closed: false };
  }
  const patch = (u, v, paint, radius) => polygon(rectangle(u, v, radius), paint);
  return {
    polygon,
    patch,
    disc: (centre, radius, paint, sides = 8) => polygon(circle(centre, radius, sides), paint),
    seam: (u, v, paint = 'slate') => patch([u - SEAM, u + SEAM], v, paint),
    /** Bars along u, as wide as the gaps between them. */
    slats(u, [from, to], count, paint = 'graphite') {
      const width = (to - from) / (2 * count - 1);
      return spread(from, to - width, count).map((v) => patch(u, [v, v + width], paint));
    },
    get over() {
      return surface(side, level + sign * LAYER);
    },
  };
}
