/** Mistakes in a model's positions, which would otherwise only make a puzzling picture. */
import type { Model, Problem } from '@shoptwin/core';
import { shown } from '@shoptwin/core/model/wording.js';
import { isOfRun } from '@shoptwin/core/vdevs/twin/names.js';
import { sort } from 'd3-array';
import type { Area } from './area.js';
import type { Layout } from './layout.js';
import { Obstacles } from './obstacles.js';

/** In metres. Neighbours that are given in millimetres are further apart than this. */
const FAR = 500;

export function misplaced(model: Model, { cells, obstacles }: Layout): Problem[] {
  const { machines } = model;
  const ids = new Map(machines.flatMap(({ id, position }, m) => (position ? [[cells[m].body, id]] : [])));
  const bodies = [...ids.keys()];
  if (bodies.length > 1 && !hasNeighbours(bodies))
    return [{ place: '', message: `no two are within ${FAR} m of each other. Give them in metres.` }];

  // One unit of a run may well stand on another.
  if (isOfRun(model)) return [];
  // Models are not to size, so those that only touch are no mistake.
  const earlier = new Obstacles(obstacles.side);
  for (const body of bodies) {
    const other = earlier.under({ ...body, width: 0, depth: 0 });
    if (other) {
      const message = `${shown(ids.get(body))} stands inside ${shown(ids.get(other))}. Move them apart, in metres, or give a smaller "size" in a skin.`;
      return [{ place: '', message }];
    }
    earlier.add(body);
  }
  return [];
}

function hasNeighbours(bodies: readonly Area[]): boolean {
  return sort(bodies, ({ x }) => x).some(({ x, z }, i, sorted) => {
    for (let j = i + 1; j < sorted.length && sorted[j].x - x < FAR; j++)
      if (Math.hypot(sorted[j].x - x, sorted[j].z - z) < FAR) return true;
    return false;
  });
}
