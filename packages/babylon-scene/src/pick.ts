import { least } from 'd3-array';
import { within, type Point, type Spot } from './draw/spot.js';
import type { Floor } from './floor/floor.js';
import { isShown } from './floor/parts.js';
import type { Selection } from './shop.js';
import type { Sight } from './sight.js';

/** A part that is drawn smaller than this many pixels cannot be aimed at. */
const SMALLEST = 6;

/** What is under a pixel. A part wins over the machine that it is in, and a machine over the painted bay of another. */
export function pick({ bays, parts }: Floor, sight: Sight, x: number, y: number): Selection {
  const line = sight.lineAt(x, y);
  const nearest = <Item>(
    items: Iterable<Item>,
    boxOf: (item: Item) => [Spot, Point] | undefined,
  ): [Item | undefined, number] => {
    const hits = Array.from(items, (item) => {
      const box = boxOf(item);
      return [item, box ? entry(line, ...box) : NaN] as [Item, number];
    });
    return least(hits, ([, distance]) => distance) ?? [undefined, Infinity];
  };
  const [part, toPart] = nearest(parts.byJob.values(), (one) => {
    const { x, y, z } = one.figure.size;
    const side = Math.max(x, z);
    const isClear = isShown(one) && side * (sight.see(one.spot)?.scale ?? 0) >= SMALLEST;
    return isClear ? [one.spot, { x: side, y: Math.max(y, side / 2), z: side }] : undefined;
  });
  const [body, toBody] = nearest(bays, ({ cell, actor }) => [cell.body, actor.figure.size]);
  if (part && (toPart <= toBody || part.stop === body?.cell)) return { job: part.job.id };
  const bay = body ?? nearest(bays, ({ cell: { pad } }) => [pad, { x: pad.width, y: 0.1, z: pad.depth }])[0];
  return bay ? { machine: bay.spec.id } : {};
}

/** How far along a line it enters a box that stands on a spot; NaN if it misses. */
function entry(line: readonly Point[], spot: Spot, size: Point): number {
  const [from, to] = line.map(({ x, y, z }) =>
    within(
      { x: 0, y: 0, z: 0, angle: -spot.angle },
      { x: x - spot.x, y: y - spot.y - size.y / 2, z: z - spot.z },
    ),
  );
  let [enters, leaves] = [0, Infinity];
  for (const axis of ['x', 'y', 'z'] as const) {
    const [a, b] = [-0.5, 0.5].map((side) => (side * size[axis] - from[axis]) / (to[axis] - from[axis]));
    [enters, leaves] = [Math.max(enters, Math.min(a, b)), Math.min(leaves, Math.max(a, b))];
  }
  return enters <= leaves ? enters : NaN;
}
