/** Where warehouses stand, and where parts wait for AGVs. All lengths are in metres. */
import type { Model } from '@shoptwin/core';
import { catalogueOf } from '@shoptwin/core/model/catalogue.js';
import type { Warehouse } from '@shoptwin/core/model/logistics/schema.js';
import { spotAt, within, type Spot } from '../draw/spot.js';
import { ROAD_WIDTH, type Roads } from '../fleet/roads.js';
import { areaAt, around, type Area, type Footprint } from './area.js';

const GAP = 0.3;
/** Between a warehouse's two rows of racks. */
const GANGWAY = 1.5;
/** Room for six pallets: in front of a warehouse, and anywhere else. */
const DOCK = { width: 4.4, depth: 2.2 };
const STOCK = { width: 3, depth: 3.2 };
/** A place beside a waypoint is looked for in steps of a metre, this far out. */
const FURTHEST = 60;

export interface Depot {
  spec: Warehouse;
  /** The middle of its front row. */
  spot: Spot;
  racks: Spot[];
  /** In front, where its raw parts wait for an AGV. */
  dock: Area | undefined;
  /** All of it but its benches. */
  pad: Area;
}

/** Pallets for the jobs that wait for some hauls, or for those in the queue of a machine. */
export interface Stock {
  area: Area;
  name: string;
  hauls: string[];
  machine?: number;
}

/** The floor as it is being shared out. */
export interface Site {
  roads: Roads;
  isFree(area: Area): boolean;
  claim(area: Area): void;
}

/** The positions in the model of the benches that were generated for a warehouse. */
export function benchesIn({ id }: Warehouse, model: Model): number[] {
  const { machineRows } = catalogueOf(model);
  return ['Inspection', 'Packing', 'Store'].flatMap((name) => machineRows.get(`${id}.${name}`) ?? []);
}

/**
 * With no position, it stands beside its waypoint and faces it, with room on its right for `benches` of these sizes.
 * It also returns the middle of each one's room.
 */
export function placeDepot(
  spec: Warehouse,
  { size }: Footprint,
  benches: readonly Pick<Area, 'width' | 'depth'>[],
  site: Site,
): [Depot, Spot[]] {
  const depotAt = (spot: Spot): Depot => {
    const racks = [0, -size.z - GANGWAY].flatMap((z) =>
      [-0.5, 0.5].map((side) => within(spot, { x: side * size.x, y: 0, z })),
    );
    const front = { x: 0, y: 0, z: (size.z + DOCK.depth) / 2 + GAP };
    const dock = spec.holds === 'raw' ? areaAt(spot, front, DOCK.width, DOCK.depth) : undefined;
    const areas = [
      ...racks.map((rack) => ({ ...rack, width: size.x, depth: size.z })),
      ...(dock ? [dock] : []),
    ];
    return { spec, spot, racks, dock, pad: around(areas, GAP, spot.angle) };
  };
  const roomsAt = (spot: Spot): Area[] => {
    let right = Math.max(size.x, DOCK.width / 2) + 2 * GAP;
    return benches.map(({ width, depth }) =>
      areaAt(spot, { x: (right += width) - width / 2, y: 0, z: 0 }, width, depth),
    );
  };
  const spot = spec.position
    ? spotAt(spec.position)
    : beside(spec.waypoint, site, (at) => [depotAt(at).pad, ...roomsAt(at)]);
  const depot = depotAt(spot);
  for (const area of [depot.pad, ...roomsAt(spot)]) site.claim(area);
  return [depot, roomsAt(spot)];
}

/** `heads` has the bodies of the conveyors at the heads of lines, by their position in the model. */
export function placeStocks(
  model: Model,
  depots: readonly Depot[],
  heads: ReadonlyMap<number, Area>,
  site: Site,
): Stock[] {
  const catalogue = catalogueOf(model);
  const stocks = new Map<unknown, Stock>();
  const add = (key: unknown, name: string, areaOf: () => Area): Stock => {
    if (!stocks.has(key)) {
      stocks.set(key, { area: areaOf(), name, hauls: [] });
      site.claim(stocks.get(key)!.area);
    }
    return stocks.get(key)!;
  };
  // A line runs along x, so that side of its head is taken.
  const atHead = (m: number, name: string): Stock =>
    add(m, name, () => {
      const { x, z, width } = heads.get(m)!;
      return { x: x - width / 2 - GAP - STOCK.width / 2, y: 0, z, angle: 0, ...STOCK };
    });
  const sourceOf = (haul: string, feeder: number | undefined): Stock => {
    const { from } = catalogue.hauls.get(haul)!;
    const depot = depots.find(({ spec, dock }) => dock && spec.waypoint === from);
    if (feeder === undefined && depot) return add(depot, 'To be fetched', () => depot.dock!);
    if (heads.has(feeder!)) return atHead(feeder!, 'Finished');
    const areaOn = (spot: Spot): Area => ({ ...spot, ...STOCK });
    return add(from, 'To be fetched', () => areaOn(beside(from, site, (spot) => [areaOn(spot)])));
  };
  for (const { route } of model.products) {
    route.forEach((step, s) => {
      if (step.haul === undefined) return;
      const [machine] = catalogue.rowsOf(step);
      if (heads.has(machine)) atHead(machine, 'Raw stock').machine = machine;
      sourceOf(step.haul, s > 0 ? catalogue.rowsOf(route[s - 1])[0] : undefined).hauls.push(step.haul);
    });
  }
  return [...stocks.values()];
}

/** The nearest spot that faces a waypoint, square to its road, at which some areas are all free. */
function beside(waypoint: string, { roads, isFree }: Site, areasAt: (spot: Spot) => Area[]): Spot {
  const middle = roads.spotOf(waypoint);
  const facing = (quarter: number, metres: number): Spot =>
    within({ ...middle, angle: middle.angle + (quarter * Math.PI) / 2 }, { x: 0, y: 0, z: -metres });
  const hasRoom = (area: Area): boolean =>
    isFree({ ...area, width: area.width + 2 * GAP, depth: area.depth + 2 * GAP });
  for (let metres = ROAD_WIDTH; metres < FURTHEST; metres++) {
    const spot = [1, 3, 2, 0]
      .map((quarter) => facing(quarter, metres))
      .find((at) => areasAt(at).every(hasRoom));
    if (spot) return spot;
  }
  return facing(1, FURTHEST);
}
