/** Where everything stands. All lengths are in metres. */
import type { Model } from '@shoptwin/core';
import { extent, max } from 'd3-array';
import { within, type Point, type Spot } from '../draw/spot.js';
import { Obstacles } from './obstacles.js';
import { flowOrder } from './order.js';
import { onRails } from './rails.js';

/** A rectangle on the floor, about its middle. */
export interface Area extends Spot {
  width: number;
  depth: number;
}

export interface Footprint {
  size: Point;
  middle: Point;
}

/** A machine with its queue. */
export interface Cell {
  spot: Spot;
  body: Area;
  conveyor: Spot;
  /** Missing where the neighbours leave it no room. */
  rack: Spot | undefined;
  /** All of it. */
  pad: Area;
  /** On the aisle in front. */
  door: Spot;
  /** Whether it is on a line. Its conveyor then runs past its front, and is the way for its parts. */
  onRail: boolean;
}

export interface Layout {
  cells: Cell[];
  /** Behind the machines: for jobs that have not started, and for those that are off the machines. */
  yards: [Area, Area];
  /** The middle lines of the aisles, in the part that is laid out from the routes. */
  aisles: Area[];
  /** The machines and the yards; and that with an aisle all round. */
  works: Area;
  ground: Area;
  obstacles: Obstacles;
}

const GAP = 0.3;
const AISLE = 2.2;
/** For the operator, in front of a machine. */
const APRON = 1;
const YARD_DEPTH = 2.4;
/** The floor's width, as a share of its depth. */
const SHAPE = 1.5;

export function layOut(
  model: Model,
  machines: readonly Footprint[],
  conveyor: Footprint,
  rack: Footprint,
): Layout {
  const queue = { width: Math.max(conveyor.size.x, rack.size.x), depth: conveyor.size.z + GAP + rack.size.z };
  const obstacles = new Obstacles(
    2 *
      Math.max(
        queue.width,
        queue.depth,
        max(machines, ({ size }) => Math.max(size.x, size.z))!,
        AISLE,
      ),
  );
  const spots = model.machines.map(
    ({ position }) =>
      position && { x: position.x, y: 0, z: -position.y, angle: ((position.angle ?? 0) * Math.PI) / 180 },
  );
  const bodyOf = (m: number): Area =>
    areaAt(spots[m]!, machines[m].middle, machines[m].size.x, machines[m].size.z);
  const placed = spots.flatMap((spot, m) => (spot ? bodyOf(m) : []));
  const aisles = fillRows(
    flowOrder(model).filter((m) => !spots[m]),
    machines,
    queue,
    spots,
    placed,
  );
  const bodies = spots.map((_, m) => bodyOf(m));
  for (const body of bodies) obstacles.add(body);

  const served = onRails(model);
  const cells = bodies.map((body, m): Cell => {
    if (served.has(model.machines[m])) return cellOnRail(spots[m]!, body, conveyor);
    const front = body.depth / 2;
    const beside = (side: number, width: number, depth: number): Area =>
      areaAt(body, { x: side * ((body.width + width) / 2 + GAP), y: 0, z: front - depth / 2 }, width, depth);
    const behind = areaAt(body, { x: 0, y: 0, z: -front - GAP - queue.depth / 2 }, queue.width, queue.depth);
    const roomy = [beside(-1, queue.width, queue.depth), beside(1, queue.width, queue.depth), behind];
    const tight = [-1, 1].map((side) => beside(side, conveyor.size.x, conveyor.size.z));
    const store = [...roomy, ...tight].find((area) => !obstacles.under(area)) ?? tight[0];
    obstacles.add(store);
    return {
      spot: spots[m]!,
      body,
      conveyor: within(store, { x: 0, y: 0, z: (store.depth - conveyor.size.z) / 2 }),
      rack: roomy.includes(store)
        ? within(store, { x: 0, y: 0, z: (rack.size.z - store.depth) / 2 })
        : undefined,
      pad: around(
        [body, store, areaAt(body, { x: 0, y: 0, z: front }, 0, 2 * (APRON - GAP))],
        GAP,
        body.angle,
      ),
      door: within(body, { x: -body.width / 2, y: 0, z: front + APRON + AISLE / 2 }),
      onRail: false,
    };
  });

  const shop = around(
    cells.map(({ pad }) => pad),
    0,
  );
  const yards = [-1, 1].map((side) => {
    const middle = { x: (side * (shop.width + AISLE)) / 4, y: 0, z: -(shop.depth + YARD_DEPTH) / 2 - AISLE };
    return areaAt(shop, middle, Math.max(2, (shop.width - AISLE) / 2), YARD_DEPTH);
  }) as [Area, Area];
  for (const aisle of aisles) Object.assign(aisle, { x: shop.x, width: shop.width });
  const works = around([shop, ...yards], GAP);
  return { cells, yards, aisles, works, ground: around([works], AISLE + GAP), obstacles };
}

function cellOnRail(spot: Spot, body: Area, { size }: Footprint): Cell {
  const conveyor = within(body, { x: 0, y: 0, z: (body.depth + GAP + size.x) / 2 + 0.05 }, Math.PI / 2);
  const pad = around([body, { ...conveyor, width: size.x, depth: size.z }], 0.05, body.angle);
  return { spot, body, conveyor, rack: undefined, pad, door: conveyor, onRail: true };
}

/** Gives spots to the machines, in rows that wind to and fro in front of those that are `placed`. Returns the aisles. */
function fillRows(
  order: readonly number[],
  machines: readonly Footprint[],
  queue: { width: number; depth: number },
  spots: (Spot | undefined)[],
  placed: readonly Area[],
): Area[] {
  if (order.length === 0) return [];
  const width = max(order, (m) => machines[m].size.x)! + queue.width + 3 * GAP + AISLE / 1.5;
  const depth =
    Math.max(
      queue.depth,
      max(order, (m) => machines[m].size.z)!,
    ) +
    GAP +
    APRON +
    AISLE;
  const rows = Math.max(1, Math.round(Math.sqrt((order.length * width) / depth / SHAPE)));
  const columns = Math.ceil(order.length / rows);
  const taken = placed.length > 0 ? around(placed, AISLE) : { x: 0, z: 0, width: 0, depth: 0 };
  const [left, back] = [taken.x - taken.width / 2 + queue.width, taken.z + taken.depth / 2];
  const frontOf = (row: number): number => back + (row + 1) * depth - APRON - AISLE;
  order.forEach((m, i) => {
    const row = Math.floor(i / columns);
    const column = row % 2 === 0 ? i % columns : columns - 1 - (i % columns);
    const { size, middle } = machines[m];
    spots[m] = {
      x: left + column * width + size.x / 2 - middle.x,
      y: 0,
      z: frontOf(row) - size.z / 2 - middle.z,
      angle: 0,
    };
  });
  return Array.from({ length: Math.ceil(order.length / columns) }, (_, row) => ({
    ...{ x: 0, y: 0, z: frontOf(row) + APRON + AISLE / 2, angle: 0 },
    width: 0,
    depth: AISLE,
  }));
}

export function areaAt(spot: Spot, { x, z }: Point, width: number, depth: number): Area {
  const middle = within(spot, { x, y: 0, z });
  return { x: middle.x, y: 0, z: middle.z, angle: middle.angle, width, depth };
}

export function cornersOf(area: Area): Spot[] {
  return [-1, 1].flatMap((i) =>
    [-1, 1].map((j) => within(area, { x: (i * area.width) / 2, y: 0, z: (j * area.depth) / 2 })),
  );
}

/** The least area at an angle that holds the others, and a margin. */
function around(areas: readonly Area[], margin: number, angle = 0): Area {
  const origin = { x: 0, y: 0, z: 0, angle };
  const corners = areas.flatMap(cornersOf).map((corner) => within({ ...origin, angle: -angle }, corner));
  const [[left, right], [back, front]] = (['x', 'z'] as const).map(
    (axis) => extent(corners, (at) => at[axis]) as number[],
  );
  const middle = { x: (left + right) / 2, y: 0, z: (back + front) / 2 };
  return areaAt(origin, middle, right - left + 2 * margin, front - back + 2 * margin);
}
