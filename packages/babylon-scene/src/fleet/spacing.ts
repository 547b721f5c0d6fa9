/**
 * Holds AGVs back along their roads until they keep their order and none touches another. It never moves one forward.
 * The shop's own traffic needs this: it gives a queue no length, and knows nothing of corners or crossings.
 */
import { group, sort } from 'd3-array';
import type { Vehicle } from './vehicle.js';

/** Holding one back may crowd the next. Any that still touch after this many rounds have no room. */
const MOST_ROUNDS = 40;
/** In metres: the least that one gives way by at a time, and what counts as no move. */
const STEP = 0.02;
const SLACK = 1e-6;
/** In widths of `room`: how far one gives way to another in a round, and how far apart two are at one corner. */
const REACH = 3;

/** What an AGV must stay behind. */
interface Turn {
  vehicle: Vehicle;
  /** The one before it on its road. */
  leader: Vehicle | undefined;
  /** Whether it is the next at its waypoint; and those that have left that waypoint. */
  isNext: boolean;
  departed: readonly Vehicle[];
}

export class Spacing {
  private turns = new Map<Vehicle, Turn & { rank: number }>();
  private readonly gap: number;

  /** In metres between middles: the `gap` along a road, and the `room` that each needs in any direction. */
  constructor(
    gap: number,
    private readonly room: number,
  ) {
    this.gap = Math.max(gap, room + STEP);
  }

  /** Takes them in the order in which they get to their waypoints. */
  lineUp(vehicles: readonly Vehicle[]): void {
    const leaving = group(vehicles, ({ road }) => road.from);
    const arriving = group(vehicles, ({ road }) => road.to);
    this.turns = new Map(
      vehicles.map((vehicle, rank) => {
        const { road } = vehicle;
        const queue = arriving.get(road.to)!;
        const leader = queue.slice(0, queue.indexOf(vehicle)).findLast((other) => other.road === road);
        const departed = leaving.get(road.to) ?? [];
        return [vehicle, { vehicle, rank, leader, isNext: queue[0] === vehicle, departed }];
      }),
    );
  }

  /** Raises each one's `left` as far as it must, and locates it. */
  apply(): void {
    for (const vehicle of this.turns.keys()) {
      vehicle.shown = true;
      vehicle.locate();
    }
    for (let round = 0; round < MOST_ROUNDS; round++) {
      if (this.queueUp()) continue;
      if (!this.forTouching((giver, other) => this.giveWay(giver, other))) return;
    }
    this.forTouching((giver) => (giver.shown = false));
  }

  /** Returns whether any was held back. */
  private queueUp(): boolean {
    let moved = false;
    for (const turn of this.turns.values()) {
      const [{ vehicle }, least] = [turn, this.leastLeft(turn)];
      if (vehicle.left >= least - SLACK) continue;
      vehicle.left = least;
      vehicle.locate();
      moved = true;
    }
    return moved;
  }

  private leastLeft({ vehicle, leader, isNext, departed }: Turn): number {
    const { gap } = this;
    if (leader) return leader.left + gap;
    let least = isNext ? 0 : gap;
    for (const { gone, came } of departed)
      least = Math.max(least, gap - (came === vehicle.road ? gone : Math.max(0, gone)));
    return least;
  }

  /** Calls back with the one that should give way first. Returns whether any touch. */
  private forTouching(act: (giver: Vehicle, other: Vehicle) => void): boolean {
    const sorted = sort(this.turns.keys(), ({ spot }) => spot.x);
    let found = false;
    sorted.forEach((a, i) => {
      for (let j = i + 1; j < sorted.length && sorted[j].spot.x - a.spot.x < this.room; j++) {
        const b = sorted[j];
        if (!a.shown || !b.shown || distance(a, b) >= this.room) continue;
        found = true;
        if (this.yields(a, b)) act(a, b);
        else act(b, a);
      }
    });
    return found;
  }

  /** The follower at a corner, the later where roads meet, and elsewhere the one that heads more for the other. */
  private yields(a: Vehicle, b: Vehicle): boolean {
    const follows = (one: Vehicle, other: Vehicle): boolean =>
      one.road.to === other.road.from && one.left + other.gone < REACH * this.room;
    if (follows(a, b) !== follows(b, a)) return follows(a, b);
    if (a.road.to === b.road.to) return this.turns.get(a)!.rank > this.turns.get(b)!.rank;
    return ahead(a, b) > ahead(b, a);
  }

  private giveWay(giver: Vehicle, other: Vehicle): void {
    const most = giver.left + REACH * this.room;
    while (giver.left < most && distance(giver, other) < this.room) {
      giver.left += Math.max(STEP, this.room - distance(giver, other));
      giver.locate();
    }
  }
}

function distance({ spot: a }: Vehicle, { spot: b }: Vehicle): number {
  return Math.hypot(a.x - b.x, a.z - b.z);
}

/** How far in front of one the other is. */
function ahead({ spot: one }: Vehicle, { spot: other }: Vehicle): number {
  return (other.x - one.x) * Math.sin(one.angle) + (other.z - one.z) * Math.cos(one.angle);
}
