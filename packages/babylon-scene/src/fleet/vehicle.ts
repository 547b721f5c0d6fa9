import { within, type Spot } from '../draw/spot.js';
import type { Road } from './roads.js';

/** It heads away from where it was this many metres before, and so turns as it leaves a corner. */
const TURN = 0.8;
/** The roads that it remembers; and those that it may be held back over, which ends a ring of no length. */
const MEMORY = 4;
const MOST_ROADS_BACK = 100;

const tail: Spot = { x: 0, y: 0, z: 0, angle: 0 };

/** An AGV's place on the roads. */
export class Vehicle {
  /** Metres to the end of its road. With more than the road has, it is still on those that it came by. */
  left = 0;
  readonly spot: Spot = { x: 0, y: 0, z: 0, angle: 0 };
  /** False where the roads have no room for it. */
  shown = true;
  /** The roads that it came by, the latest first. */
  private trail: Road[] = [];

  /** One that stands at a waypoint is at the end of a road to it. */
  constructor(public road: Road) {}

  get came(): Road | undefined {
    return this.trail[0] ?? this.road.before;
  }

  /** Metres from the start of its road; negative before it. */
  get gone(): number {
    return this.road.line.length - this.left;
  }

  /** Takes a road that follows its own, and stays where it is. */
  turnInto(road: Road): void {
    this.trail = [this.road, ...this.trail.slice(0, MEMORY - 1)];
    this.road = road;
    this.left += road.line.length;
  }

  putOn(road: Road): void {
    [this.road, this.trail] = [road, []];
  }

  /** Brings `spot` up to date with `left`. */
  locate(): void {
    const { spot } = this;
    this.place(this.left, spot);
    this.place(this.left + TURN, tail);
    spot.angle = Math.atan2(spot.x - tail.x, spot.z - tail.z);
  }

  private place(left: number, spot: Spot): void {
    let { road } = this;
    for (let back = 0; left > road.line.length && back < MOST_ROADS_BACK; back++) {
      const before = this.trail[back] ?? road.before;
      if (!before) break;
      left -= road.line.length;
      road = before;
    }
    const { line } = road;
    line.place(1 - left / line.length || 0, spot);
    if (left > line.length) Object.assign(spot, within(spot, { x: 0, y: 0, z: line.length - left }));
  }
}
