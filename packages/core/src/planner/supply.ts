/** The most parts that a line's head robot and the AGVs could let it finish, whatever its allocation. */
import { min, sum } from 'd3-array';
import { meanOf } from '../model/duration.js';
import { sizesOf, warehousesOf } from '../model/lines/generate-logistics.js';
import type { LineBuffer } from '../model/lines/schema.js';
import { Network } from '../model/logistics/network.js';
import type { AgvSpec } from '../model/logistics/schema.js';
import type { Design } from '../model/schema.js';
import type { Layout } from './workshop.js';

const networks = new WeakMap<Design, Network>();

export function supplyLimit(design: Design, { line, agvs }: Layout, horizon: number): number {
  const { stations, liftPlaces, products, headRobot = 0, buffer } = line;
  // Parts that are on the line at the start need no putting on, and those still on it at the end no taking off.
  const onLine = sum(stations) + liftPlaces * products[0].processes.length + 2;
  const handled = horizon / (2 * meanOf(headRobot)) + onLine + stations.length;
  return Math.floor(Math.min(handled, buffer ? onLine + delivered(design, buffer, agvs, horizon) : Infinity));
}

/** The raw parts in stock at the start, and those that can be brought if the AGVs do nothing else. */
function delivered(design: Design, buffer: LineBuffer, agvs: readonly AgvSpec[], horizon: number): number {
  if (!networks.has(design)) networks.set(design, new Network(design));
  const network = networks.get(design)!;
  const [store, head] = [warehousesOf(buffer, design).raw[0], buffer].map(({ waypoint }) =>
    network.points.get(waypoint)!,
  );
  const [out, back] = [network.waysTo(head).get(store)!.distance, network.waysTo(store).get(head)!.distance];
  const { load } = sizesOf(buffer, design);
  const timeFor = (metres: number, { speed, transfer }: AgvSpec): number =>
    metres / speed + 2 * meanOf(transfer);
  const byRounds = sum(
    agvs,
    (agv) => Math.min(agv.capacity, load) * (horizon / timeFor(out + back, agv) + 1),
  );
  // One call is open at a time.
  const byCalls = load * (horizon / min(agvs, (agv) => timeFor(out, agv))! + 1);
  return buffer.safetyStock + load + Math.min(byRounds, byCalls);
}
