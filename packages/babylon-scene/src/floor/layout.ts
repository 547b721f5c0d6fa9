/** Where everything stands. All lengths are in metres. */
import type { Model } from '@shoptwin/core';
import { catalogueOf } from '@shoptwin/core/model/catalogue.js';
import { isOfRun } from '@shoptwin/core/vdevs/twin/names.js';
import { max, sort } from 'd3-array';
import { spotAt, within, type Spot } from '../draw/spot.js';
import { Roads } from '../fleet/roads.js';
import { areaAt, around, overlap, type Area, type Footprint } from './area.js';
import { benchesIn, placeDepot, placeStocks, type Depot, type Site, type Stock } from './depots.js';
import { Obstacles } from './obstacles.js';
import { flowOrder } from './order.js';
import { isLift, isLineHead, onRails } from './rails.js';

/** A machine with its queue. */
export interface Cell {
  spot: Spot;
  body: Area;
  /** A lift has none, nor has a unit of a run. */
  conveyor: Spot | undefined;
  /** Missing where the neighbours leave it no room. */
  rack: Spot | undefined;
  /** All of it. */
  pad: Area;
  /** On the aisle in front. */
  door: Spot;
  /** Whether it is on a line. Its conveyor then runs past its front, and is the way for its parts. */
  onRail: boolean;
  /** Whether parts come and go in a straight line, as they do at a lift, within a warehouse and in a run. */
  direct?: boolean;
  /** Whether its places for parts move from frame to frame. Its bay says so. */
  shifts?: boolean;
}

export interface Layout {
  cells: Cell[];
  /** Behind the machines: for jobs that have not started, and for those that are off the machines. */
  yards: [Area, Area];
  /** The middle lines of the aisles, in the part that is laid out from the routes. */
  aisles: Area[];
  roads: Roads;
  depots: Depot[];
  stocks: Stock[];
  /** The machines, roads, warehouses and yards; and that with an aisle all round. */
  works: Area;
  ground: Area;
  obstacles: Obstacles;
}

const GAP = 0.3;
const AISLE = 2.2;
/** For the operator, in front of a machine. */
const APRON = 1;
const YARD_DEPTH = 2.4;
/** How far past its foot a warehouse's top may seem to be, at the edge of a picture. */
const RACK_LEAN = 1;
/** The floor's width, as a share of its depth. */
const SHAPE = 1.5;

export function layOut(
  model: Model,
  machines: readonly Footprint[],
  conveyor: Footprint,
  rack: Footprint,
  warehouse = rack,
): Layout {
  // A run's conveyors are machines, so it has no others.
  const isRun = isOfRun(model);
  const queue = isRun
    ? { width: rack.size.x, depth: rack.size.z }
    : { width: Math.max(conveyor.size.x, rack.size.x), depth: conveyor.size.z + GAP + rack.size.z };
  const obstacles = new Obstacles(
    2 *
      Math.max(
        queue.width,
        queue.depth,
        max(machines, ({ size }) => Math.max(size.x, size.z))!,
        AISLE,
      ),
  );
  const spots = model.machines.map(({ position }) => position && spotAt(position));
  const bodyOf = (m: number): Area => {
    const { middle, size } = machines[m];
    // Only an arm's base stays where it is.
    if (model.machines[m].kind === 'arm') return { ...spots[m]!, width: size.x, depth: size.x };
    return areaAt(spots[m]!, middle, size.x, size.z);
  };
  const placed = spots.flatMap((spot, m) => (spot ? bodyOf(m) : []));
  const roads = new Roads(catalogueOf(model).network);
  const claimed = [...roads.stretches];
  const site: Site = {
    roads,
    isFree: (area) => ![placed, claimed].some((areas) => areas.some((other) => overlap(area, other))),
    claim: (area) => claimed.push(area),
  };
  const inDepots = new Set(model.warehouses.flatMap((spec) => benchesIn(spec, model)));
  // Those with a position come first, so that the rest keep clear of them.
  const depots = sort(model.warehouses, ({ position }) => !position).map((spec) => {
    const benches = benchesIn(spec, model).filter((m) => !spots[m]);
    const rooms = benches.map((m) => ({
      width: machines[m].size.x + queue.width + 4 * GAP,
      depth: 2 * Math.max(machines[m].size.z / 2 + APRON, queue.depth - machines[m].size.z / 2),
    }));
    const [depot, middles] = placeDepot(spec, warehouse, rooms, site);
    benches.forEach((m, b) => (spots[m] = within(middles[b], { x: (queue.width + GAP) / 2, y: 0, z: 0 })));
    return depot;
  });
  const served = onRails(model);
  const heads = new Map(model.machines.flatMap((spec, m) => (isLineHead(spec) ? [[m, bodyOf(m)]] : [])));
  const stocks = placeStocks(model, depots, heads, site);
  const aisles = fillRows(
    flowOrder(model).filter((m) => !spots[m]),
    machines,
    queue,
    spots,
    [...placed, ...claimed],
  );
  const bodies = spots.map((_, m) => bodyOf(m));
  const stores = [...depots.map(({ pad }) => pad), ...stocks.map(({ area }) => area)];
  for (const area of [...bodies.filter((_, m) => !isLift(model.machines[m])), ...stores]) obstacles.add(area);
  const isClear = (area: Area): boolean =>
    !obstacles.under(area) && !roads.stretches.some((stretch) => overlap(area, stretch));

  const cells = bodies.map((body, m): Cell => {
    if (isLift(model.machines[m])) return cellOfLift(spots[m]!, body);
    if (isRun && model.machines[m].position) return cellOfUnit(spots[m]!, body);
    if (heads.has(m)) return cellAtHead(spots[m]!, body, conveyor);
    if (served.has(model.machines[m])) return cellOnRail(spots[m]!, body, conveyor);
    const front = body.depth / 2;
    const beside = (side: number, width: number, depth: number): Area =>
      areaAt(body, { x: side * ((body.width + width) / 2 + GAP), y: 0, z: front - depth / 2 }, width, depth);
    const behind = areaAt(body, { x: 0, y: 0, z: -front - GAP - queue.depth / 2 }, queue.width, queue.depth);
    const roomy = [beside(-1, queue.width, queue.depth), beside(1, queue.width, queue.depth), behind];
    const tight = [-1, 1].map((side) => beside(side, conveyor.size.x, conveyor.size.z));
    const store = [...roomy, ...tight].find(isClear) ?? tight[0];
    obstacles.add(store);
    return {
      spot: spots[m]!,
      body,
      conveyor: isRun ? undefined : within(store, { x: 0, y: 0, z: (store.depth - conveyor.size.z) / 2 }),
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
      direct: isRun || inDepots.has(m),
    };
  });

  const shop = around([...cells.map(({ pad }) => pad), ...claimed], 0);
  const yards = [-1, 1].map((side) => {
    const middle = { x: (side * (shop.width + AISLE)) / 4, y: 0, z: -(shop.depth + YARD_DEPTH) / 2 - AISLE };
    return areaAt(shop, middle, Math.max(2, (shop.width - AISLE) / 2), YARD_DEPTH);
  }) as [Area, Area];
  for (const aisle of aisles) Object.assign(aisle, { x: shop.x, width: shop.width });
  // A run seldom needs its yards, and they fit in the aisle behind it.
  if (isRun) for (const yard of yards) yard.z += AISLE;
  const works = around(
    [shop, ...(isRun ? [] : yards), ...depots.map(({ pad }) => around([pad], RACK_LEAN))],
    GAP,
  );
  return {
    cells,
    yards,
    aisles,
    roads,
    depots,
    stocks,
    works,
    ground: around([works], AISLE + GAP),
    obstacles,
  };
}

function cellOnRail(spot: Spot, body: Area, { size }: Footprint): Cell {
  const conveyor = within(body, { x: 0, y: 0, z: (body.depth + GAP + size.x) / 2 + 0.05 }, Math.PI / 2);
  const pad = around([body, { ...conveyor, width: size.x, depth: size.z }], 0.05, body.angle);
  return { spot, body, conveyor, rack: undefined, pad, door: conveyor, onRail: true };
}

/** Its conveyor leads from its front end along the line. */
function cellAtHead(spot: Spot, body: Area, { size }: Footprint): Cell {
  const end = within(body, { x: 0, y: 0, z: body.depth / 2 }, Math.PI / 2);
  const conveyor = { ...end, x: end.x + (body.width + size.z) / 2 + 0.05 };
  const pad = around([body], GAP / 2, body.angle);
  return { spot, body, conveyor, rack: undefined, pad, door: conveyor, onRail: true };
}

/** It stands among its neighbours as its model has it, with no room set aside for a queue. */
function cellOfUnit(spot: Spot, body: Area): Cell {
  const pad = around([body], GAP / 4, body.angle);
  return { spot, body, conveyor: undefined, rack: undefined, pad, door: body, onRail: false, direct: true };
}

function cellOfLift(spot: Spot, body: Area): Cell {
  const pad = { ...body };
  return { spot, body, conveyor: undefined, rack: undefined, pad, door: body, onRail: true, direct: true };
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
