/** Turns a shape into indexed triangles, without the faces that cannot be seen. */
import earcut from 'earcut';
import { solidsOf } from './solids.js';
import { across, add, areaVector, dot, length, radians, times, unit } from './vectors.js';

/** Faces that meet at less than this are shaded as one: a hexagonal rod looks round. */
const CREASE = Math.cos(radians(62));
const TOUCHING = 1e-4;

const keyOf = ([x, y, z]) => (Math.round(x * 1e4) * 1e5 + Math.round(y * 1e4)) * 1e5 + Math.round(z * 1e4);

function measured({ points, paint }) {
  const vector = areaVector(points);
  const normal = unit(vector);
  return { points, paint, normal, area: length(vector), level: dot(normal, points[0]) };
}

/** Whether the space just outside a face is all within a solid. Exact for a convex solid, and cautious for others. */
function isBuried({ points, normal }, solid) {
  return solid.faces.every((wall) => {
    const limit = wall.level + TOUCHING - 3 * TOUCHING * dot(normal, wall.normal);
    return points.every((point) => dot(point, wall.normal) < limit);
  });
}

/** Groups the faces at each corner. The largest sets the normal, so panels stay flat and bevels look round. */
function cornersOf({ faces, smooth }) {
  const corners = new Map();
  for (const face of faces.toSorted((a, b) => b.area - a.area)) {
    for (const key of face.points.map(keyOf)) {
      if (!corners.has(key)) corners.set(key, []);
      let group = smooth && corners.get(key).find(({ faces }) => dot(faces[0].normal, face.normal) > CREASE);
      if (!group) corners.get(key).push((group = { faces: [], normal: [0, 0, 0], indexByPaint: {} }));
      group.faces.push(face);
      group.normal = add(group.normal, times(face.normal, face.area ** 2));
    }
  }
  return corners;
}

/** Gives { vertices: [{ position, normal, paint }], triangles: [[a, b, c]] }. */
export function triangulate(shape, { onFloor }) {
  const solids = solidsOf(shape).map((solid) => ({ ...solid, faces: solid.faces.map(measured) }));
  const isHidden = (face, owner) =>
    (onFloor && face.points.every(([, y]) => y < TOUCHING)) ||
    solids.some((solid) => solid !== owner && solid.closed && isBuried(face, solid));
  const [vertices, triangles] = [[], []];
  for (const solid of solids) {
    const corners = cornersOf(solid);
    for (const face of solid.faces.filter((face) => !isHidden(face, solid))) {
      const { points, paint } = face;
      const indices = points.map((position) => {
        const group = corners.get(keyOf(position)).find(({ faces }) => faces.includes(face));
        return (group.indexByPaint[paint] ??=
          vertices.push({ position, normal: unit(group.normal), paint }) - 1);
      });
      const [u, v] = across(face.normal);
      const ears = earcut(points.flatMap((point) => [dot(point, u), dot(point, v)]));
      for (let i = 0; i < ears.length; i += 3) triangles.push(ears.slice(i, i + 3).map((k) => indices[k]));
    }
  }
  return { vertices, triangles };
}
