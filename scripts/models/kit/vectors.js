/** Points and directions as [x, y, z]. Angles are in degrees. */
export const AXES = { x: [1, 0, 0], y: [0, 1, 0], z: [0, 0, 1] };

export const add = (a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const subtract = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const times = (a, factor) => [a[0] * factor, a[1] * factor, a[2] * factor];
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
export const length = (a) => Math.sqrt(dot(a, a));
export const unit = (a) => times(a, 1 / length(a));
export const radians = (degrees) => (degrees * Math.PI) / 180;

export function rotate(point, axis, degrees) {
  const [cos, sin] = [Math.cos(radians(degrees)), Math.sin(radians(degrees))];
  const along = times(AXES[axis], dot(AXES[axis], point) * (1 - cos));
  return add(add(times(point, cos), times(cross(AXES[axis], point), sin)), along);
}

export function quaternion(axis, degrees) {
  return [...times(AXES[axis], Math.sin(radians(degrees / 2))), Math.cos(radians(degrees / 2))];
}

/** Two unit vectors at right angles to a unit vector and to each other. */
export function across(direction) {
  const first = unit(cross(Math.abs(direction[1]) < 0.99 ? AXES.y : AXES.z, direction));
  return [first, cross(direction, first)];
}

/** A flat polygon's normal, as long as its area. It points to the side that sees the polygon anticlockwise. */
export function areaVector(points) {
  const twice = points.reduce(
    (sum, point, i) => add(sum, cross(point, points[(i + 1) % points.length])),
    [0, 0, 0],
  );
  return times(twice, 0.5);
}

/** Puts a drawing's [u, v] at a level along an axis. Drawings are [z, y] along X, [x, z] along Y, [x, y] along Z. */
export function lift(axis, [u, v], level) {
  if (axis === 'x') return [level, v, u];
  return axis === 'y' ? [u, level, v] : [u, v, level];
}

/** Evenly spaced values, both ends included. */
export const spread = (from, to, count) =>
  Array.from({ length: count }, (_, i) => from + ((to - from) * i) / (count - 1));
