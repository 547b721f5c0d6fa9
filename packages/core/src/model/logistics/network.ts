import type { Model } from '../schema.js';

export interface Point {
  readonly id: string;
  readonly x: number;
  readonly y: number;
  readonly incoming: Path[];
  readonly outgoing: Path[];
}

export interface Path {
  readonly from: Point;
  readonly to: Point;
  /** Metres. */
  readonly length: number;
}

/** For each waypoint from which a goal can be reached: how far it is, and the path to take. At the goal there is none. */
export type Ways = ReadonlyMap<Point, { distance: number; path?: Path }>;

/** The waypoints, and the one-way paths between them. */
export class Network {
  readonly points: ReadonlyMap<string, Point>;
  readonly paths: readonly Path[];
  private readonly ways = new Map<Point, Ways>();

  constructor({ waypoints, paths }: Pick<Model, 'waypoints' | 'paths'>) {
    this.points = new Map(waypoints.map((point) => [point.id, { ...point, incoming: [], outgoing: [] }]));
    this.paths = paths.map((spec) => {
      const [from, to] = [this.points.get(spec.from)!, this.points.get(spec.to)!];
      const [across, up] = [to.x - from.x, to.y - from.y];
      // Math.hypot differs between engines.
      const path = { from, to, length: spec.length ?? Math.sqrt(across * across + up * up) };
      from.outgoing.push(path);
      to.incoming.push(path);
      return path;
    });
  }

  path(from: string, to: string | undefined): Path | undefined {
    return this.points.get(from)?.outgoing.find((path) => path.to.id === to);
  }

  /** The shortest ways. */
  waysTo(goal: Point): Ways {
    if (this.ways.has(goal)) return this.ways.get(goal)!;
    const ways = new Map<Point, { distance: number; path?: Path }>([[goal, { distance: 0 }]]);
    // A set visits what is added to it during the loop, so a point whose way has got shorter comes round again.
    const changed = new Set([goal]);
    for (const point of changed) {
      changed.delete(point);
      for (const path of point.incoming) {
        const distance = ways.get(point)!.distance + path.length;
        if (distance >= (ways.get(path.from)?.distance ?? Infinity)) continue;
        ways.set(path.from, { distance, path });
        changed.add(path.from);
      }
    }
    this.ways.set(goal, ways);
    return ways;
  }
}
