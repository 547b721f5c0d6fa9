/**
 * Bakes ambient occlusion into vertices. The mesh is drawn into a depth map from each of a few directions, and
 * points across each triangle are looked up in them. Corners alone would not do: many are inside other solids.
 */
import { across, add, areaVector, dot, length, times, unit } from './vectors.js';

const DIRECTIONS = 32;
const TEXELS = 64;
const DARKEST = 0.3;
/** Metres. */
const SAMPLE_SPACING = 0.2;
const FLOOR_REACH = 0.7;

/** A Fibonacci spiral, which covers the sphere evenly. */
const SKY = Array.from({ length: DIRECTIONS }, (_, i) => {
  const y = 1 - (2 * i + 1) / DIRECTIONS;
  const [radius, angle] = [Math.sqrt(1 - y * y), i * Math.PI * (3 - Math.sqrt(5))];
  return [radius * Math.cos(angle), y, radius * Math.sin(angle)];
});

function drawTriangle(depths, a, b, c) {
  const area = (b.u - a.u) * (c.v - a.v) - (b.v - a.v) * (c.u - a.u);
  if (area < 1e-9) return;
  const [right, top] = [Math.max(a.u, b.u, c.u), Math.max(a.v, b.v, c.v)];
  for (let v = Math.ceil(Math.min(a.v, b.v, c.v)); v <= top; v++) {
    for (let u = Math.ceil(Math.min(a.u, b.u, c.u)); u <= right; u++) {
      const ofB = ((u - a.u) * (c.v - a.v) - (v - a.v) * (c.u - a.u)) / area;
      const ofC = ((b.u - a.u) * (v - a.v) - (b.v - a.v) * (u - a.u)) / area;
      if (ofB < 0 || ofC < 0 || ofB + ofC > 1) continue;
      const depth = a.depth + ofB * (b.depth - a.depth) + ofC * (c.depth - a.depth);
      if (depth > depths[v * TEXELS + u]) depths[v * TEXELS + u] = depth;
    }
  }
}

/** Gives a test of whether a point can be seen from a direction. */
function viewFrom(direction, { vertices, triangles }, { centre, texel }) {
  const [right, up] = across(direction).map((axis) => times(axis, 1 / texel));
  const [u0, v0] = [right, up].map((axis) => TEXELS / 2 - dot(centre, axis));
  const project = (point) => ({
    u: dot(point, right) + u0,
    v: dot(point, up) + v0,
    depth: dot(point, direction),
  });
  const projected = vertices.map(({ position }) => project(position));
  const depths = new Float32Array(TEXELS * TEXELS).fill(-Infinity);
  for (const corners of triangles)
    drawTriangle(depths, projected[corners[0]], projected[corners[1]], projected[corners[2]]);
  return (point) => {
    const { u, v, depth } = project(point);
    return depths[Math.round(v) * TEXELS + Math.round(u)] < depth + texel / 2;
  };
}

/** The depth maps' middle and grain, with a margin for samples that stand off the surface. */
function frameOf({ vertices }) {
  const [low, high] = [Math.min, Math.max].map((pick) =>
    [0, 1, 2].map((k) => pick(...vertices.map(({ position }) => position[k]))),
  );
  return { centre: times(add(low, high), 0.5), texel: length(add(high, times(low, -1))) / (TEXELS - 6) };
}

/** Barycentric weights on a grid within a triangle. */
function samplesOf(area) {
  const rows = Math.ceil(Math.sqrt(2 * area) / SAMPLE_SPACING) + (area > 0.002 ? 1 : 0);
  const samples = [];
  for (let i = 0; i < rows; i++) {
    for (let j = 0; i + j < rows; j++)
      samples.push([i, j, rows - 1 - i - j].map((step) => (step + 1 / 3) / rows));
  }
  return samples;
}

/** Gives each vertex's brightness, up to 1. */
export function bakeOcclusion(mesh, { onFloor }) {
  const frame = frameOf(mesh);
  const views = SKY.map((direction) => viewFrom(direction, mesh, frame));
  function opennessAt(point, normal) {
    let [open, all] = [0, 0];
    for (let i = 0; i < DIRECTIONS; i++) {
      const weight = dot(SKY[i], normal);
      if (weight <= 0) continue;
      all += weight;
      const toFloor = onFloor && SKY[i][1] < 0 ? point[1] / -SKY[i][1] : Infinity;
      if (views[i](point)) open += weight * Math.min(toFloor / FLOOR_REACH, 1);
    }
    return open / all;
  }
  const sums = mesh.vertices.map(() => ({ light: 0, weight: 1e-12 }));
  for (const triangle of mesh.triangles) {
    const [a, b, c] = triangle.map((index) => mesh.vertices[index].position);
    const vector = areaVector([a, b, c]);
    const [normal, samples] = [unit(vector), samplesOf(length(vector))];
    for (const shares of samples) {
      const point = add(add(times(a, shares[0]), times(b, shares[1])), times(c, shares[2]));
      const openness = opennessAt(add(point, times(normal, frame.texel * 0.7)), normal);
      // A sample that sees nothing is covered, and must not darken what shows.
      if (!(openness > 0)) continue;
      triangle.forEach((index, k) => {
        const weight = (shares[k] ** 3 * length(vector)) / samples.length;
        sums[index].light += weight * openness;
        sums[index].weight += weight;
      });
    }
  }
  return sums.map(({ light, weight }) => DARKEST + ((1 - DARKEST) * light) / weight);
}
