/** The AGVs' paths as they lie on the floor. All lengths are in metres. */
import type { Network, Path as Link, Point as Node } from '@shoptwin/core/model/logistics/network.js';
import { pairs } from 'd3-array';
import { within, type Point, type Spot } from '../draw/spot.js';
import { areaBetween, overlap, type Area } from '../floor/area.js';
import { Path } from '../floor/path.js';

export const ROAD_WIDTH = 1.5;
/** Between the middles of two roads that run side by side. */
const LANE = 1.8;
const MOST_LANES = 4;

export interface Road {
  /** Waypoints. The run-up to one that no path reaches comes from none. */
  readonly from: string | undefined;
  readonly to: string;
  /** As it is drawn, which need not be as long as the model says. */
  readonly line: Path;
  /** The road by which an AGV is taken to have got to this one, if that is not known. */
  before: Road | undefined;
}

export class Roads {
  /** Every straight stretch, heading the way that it is driven. */
  readonly stretches: Area[];
  private readonly byLink = new Map<Link, Road>();
  private readonly usualTo = new Map<string, Road>();
  private readonly sideLanes: Area[] = [];

  constructor(readonly network: Network) {
    for (const link of network.paths)
      this.byLink.set(link, roadOf(link.from.id, link.to.id, this.cornersOf(link)));
    for (const node of network.points.values())
      this.usualTo.set(node.id, this.byLink.get(node.incoming[0]) ?? this.runUpTo(node));
    for (const road of this.byLink.values()) road.before = this.to(road.from!);
    this.stretches = [...this.byLink.values()].flatMap(({ line }) =>
      pairs(line.points, (a, b) => areaBetween(a, b, ROAD_WIDTH)),
    );
  }

  between(from: string | undefined, to: string | undefined): Road | undefined {
    return this.byLink.get(this.network.path(from!, to)!);
  }

  /** The first that leads to a waypoint. */
  to(waypoint: string): Road {
    return this.usualTo.get(waypoint)!;
  }

  /** A waypoint, heading as those do that come by the first road. */
  spotOf(waypoint: string): Spot {
    const spot = { x: 0, y: 0, z: 0, angle: 0 };
    this.to(waypoint).line.place(1, spot);
    return spot;
  }

  /** Straight, unless it would run over another waypoint or meet the path back. It then keeps to the right. */
  private cornersOf({ from, to }: Link): Point[] {
    const [start, end] = [onFloor(from), onFloor(to)];
    const straight = areaBetween(start, end, ROAD_WIDTH);
    const shiftedBy = (aside: number): [Point, Point] => {
      const z = Math.max(straight.depth / 2 - aside, straight.depth / 6);
      return [within(straight, { x: -aside, y: 0, z: -z }), within(straight, { x: -aside, y: 0, z })];
    };
    const isInTheWay = (node: Node): boolean =>
      node !== from && node !== to && overlap(straight, { ...onFloor(node), angle: 0, width: 0, depth: 0 });
    if (![...this.network.points.values()].some(isInTheWay))
      return this.network.path(to.id, from.id) ? [start, ...shiftedBy(LANE / 2), end] : [start, end];

    const laneAt = (count: number): Area => areaBetween(...shiftedBy(count * LANE), ROAD_WIDTH);
    let lanes = 1;
    while (lanes < MOST_LANES && this.sideLanes.some((other) => overlap(other, laneAt(lanes)))) lanes++;
    this.sideLanes.push(laneAt(lanes));
    return [start, ...shiftedBy(lanes * LANE), end];
  }

  /** In line with its way out. It is not painted. */
  private runUpTo(node: Node): Road {
    const end = { ...onFloor(node), angle: 0 };
    this.byLink.get(node.outgoing[0])?.line.place(0, end);
    return roadOf(undefined, node.id, [within(end, { x: 0, y: 0, z: -1 }), end]);
  }
}

function roadOf(from: string | undefined, to: string, corners: Point[]): Road {
  return { from, to, line: new Path(corners), before: undefined };
}

function onFloor({ x, y }: Node): Point {
  return { x, y: 0, z: -y };
}
