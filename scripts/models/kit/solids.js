/**
 * The shapes that models are made of. A solid is { faces, smooth, closed }, and a face is { points, paint },
 * anticlockwise from outside. A shape is a solid or any nesting of lists of them. Extents are [from, to].
 */
import { circle, rectangle, trace } from './outlines.js';
import { across, add, areaVector, dot, length, lift, rotate, subtract, times, unit } from './vectors.js';

export const solidsOf = (shape) => [shape].flat(Infinity);

const reversed = (face) => ({ ...face, points: face.points.toReversed() });
const withoutRepeats = (points) =>
  points.filter((point, i) => length(subtract(point, points.at(i - 1))) > 1e-7);

/** Skins rings of equally many points, and caps both ends. A ring's paint runs on to the next. */
export function loft(rings, smooth = true) {
  const sides = rings.slice(1).flatMap(({ points: upper }, r) => {
    const { points: lower, paint } = rings[r];
    return lower.map((_, i) => ({ points: [lower.at(i - 1), lower[i], upper[i], upper.at(i - 1)], paint }));
  });
  const faces = [reversed(rings[0]), ...sides, rings.at(-1)]
    .map(({ points, paint }) => ({ points: withoutRepeats(points), paint }))
    .filter(({ points }) => points.length > 2);
  const volume = faces.reduce((sum, { points }) => sum + dot(points[0], areaVector(points)), 0);
  return { faces: volume > 0 ? faces : faces.map(reversed), smooth, closed: true };
}

/** An outline drawn across an axis, and extruded along it. */
export function prism(axis, outline, [from, to], paint, bevel = 0) {
  const ring = (level, inset) => ({
    points: trace(outline, bevel, inset).map((point) => lift(axis, point, level)),
    paint,
  });
  if (bevel) return loft([ring(from, bevel), ring(from + bevel, 0), ring(to - bevel, 0), ring(to, bevel)]);
  return loft(
    [ring(from, 0), ring(to, 0)],
    outline.some(([, , radius]) => radius),
  );
}

/** 12 triangles, or 44 with a bevel. */
export const box = (x, y, z, paint, bevel) => prism('z', rectangle(x, y), z, paint, bevel);

/** Turns a profile of [radius, level, paint] about an axis through `centre`. A paint holds until the next. */
export function turned(axis, centre, profile, sides = 12) {
  return loft(
    profile.map(([radius, level], i) => ({
      points: circle(centre, radius, sides).map((point) => lift(axis, point, level)),
      paint: profile.findLast((step, k) => k <= i && step[2])[2],
    })),
  );
}

export function cylinder(axis, centre, radius, [from, to], paint, sides) {
  return turned(
    axis,
    centre,
    [
      [radius, from, paint],
      [radius, to],
    ],
    sides,
  );
}

/** Stacks [level, outline, paint] along an axis, for tapered and rounded bodies. A paint holds until the next. */
export function stack(axis, sections, bevel = 0) {
  return loft(
    sections.map(([level, outline], i) => ({
      points: trace(outline, bevel).map((point) => lift(axis, point, level)),
      paint: sections.findLast((section, k) => k <= i && section[2])[2],
    })),
  );
}

/** A pipe or cable along a path, mitred at each bend. */
export function tube(path, radius, paint, sides = 6) {
  const legs = path.slice(1).map((point, i) => unit(subtract(point, path[i])));
  const [first, second] = across(legs[0]);
  let offsets = circle([0, 0], radius, sides).map(([u, v]) => add(times(first, u), times(second, v)));
  return loft(
    path.map((point, i) => {
      const into = legs[i - 1] ?? legs[0];
      const mitre = add(into, legs[i] ?? into);
      offsets = offsets.map((offset) => subtract(offset, times(into, dot(offset, mitre) / dot(into, mitre))));
      return { points: offsets.map((offset) => add(point, offset)), paint };
    }),
  );
}

function withFaces(shape, change) {
  return solidsOf(shape).map((solid) => ({ ...solid, faces: solid.faces.map(change) }));
}

/** Turns a shape about the origin by { axis: degrees }, in the order given, and then moves it. */
export function place(shape, at, turns = {}) {
  const move = (point) =>
    add(
      Object.entries(turns).reduce((moved, turn) => rotate(moved, ...turn), point),
      at,
    );
  return withFaces(shape, (face) => ({ ...face, points: face.points.map(move) }));
}

/** A shape and its mirror image in X. */
export function bothSides(shape) {
  return [
    shape,
    withFaces(shape, (face) => reversed({ ...face, points: face.points.map(([x, y, z]) => [-x, y, z]) })),
  ];
}
