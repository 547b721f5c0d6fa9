import { clamp } from '@shoptwin/core/stats/clamp.js';
import { eased, within, type Point } from '../draw/spot.js';
import { cornersOf, type Area } from '../floor/area.js';

/** Where a camera looks, and from where. Angles are in radians, and `tilt` is down from level. */
export interface Stance extends Point {
  turn: number;
  tilt: number;
  distance: number;
}

/** The vertical field of view, in radians. A long lens keeps far machines nearly the size of near ones. */
export const LENS = 0.38;
export const STRAIGHT_DOWN = Math.PI / 2 - 1e-2;
const KEYS = ['x', 'y', 'z', 'turn', 'tilt', 'distance'] as const;
/** Milliseconds from one view to another. */
const FLIGHT = 600;
/** In metres. */
const NEAREST = 2.5;
const HEADROOM = 1.5;

/** A camera that circles a point. */
export class Orbit {
  readonly now: Stance = { x: 0, y: 0, z: 0, turn: 0, tilt: 0.6, distance: 30 };
  /** What it may not stray from. */
  ground: Area | undefined;
  private readonly goal = { ...this.now };
  private from = { ...this.now };
  private began = -Infinity;

  get eye(): Point {
    const { turn, tilt, distance } = this.now;
    return within(
      { ...this.now, angle: turn },
      { x: 0, y: distance * Math.sin(tilt), z: distance * Math.cos(tilt) },
    );
  }

  /** A flight that is under way bends towards the new goal. */
  aim(changes: Partial<Stance>): void {
    const { goal, ground } = this;
    Object.assign(goal, changes);
    goal.tilt = clamp(goal.tilt, 0.06, STRAIGHT_DOWN);
    if (!ground) return;
    goal.distance = clamp(goal.distance, NEAREST, 12 * Math.hypot(ground.width, ground.depth));
    goal.x = clamp(goal.x, ground.x - ground.width / 2, ground.x + ground.width / 2);
    goal.z = clamp(goal.z, ground.z - ground.depth / 2, ground.z + ground.depth / 2);
  }

  flyTo(changes: Partial<Stance>): void {
    this.aim(changes);
    this.from = { ...this.now };
    this.from.turn += 2 * Math.PI * Math.round((this.goal.turn - this.from.turn) / (2 * Math.PI));
    this.began = matchMedia('(prefers-reduced-motion: reduce)').matches ? -Infinity : performance.now();
  }

  turnBy(across: number, down: number): void {
    this.aim({ turn: this.goal.turn - across, tilt: this.goal.tilt + down });
  }

  /** Drags the floor, by shares of the picture's height. */
  panBy(across: number, down: number): void {
    const { goal } = this;
    const metres = 2 * goal.distance * Math.tan(LENS / 2);
    const along = (-down * metres) / Math.max(0.3, Math.sin(goal.tilt));
    const { x, z } = within({ ...goal, angle: goal.turn }, { x: -across * metres, y: 0, z: along });
    this.aim({ x, z });
  }

  /** Keeps still what is so far from the picture's middle, in shares of its height. */
  zoomBy(factor: number, across = 0, down = 0): void {
    const before = this.goal.distance;
    this.aim({ distance: before * factor });
    const slip = 1 - before / this.goal.distance;
    this.panBy(across * slip, down * slip);
  }

  /** Returns whether it is still in flight. */
  advance(now: number): boolean {
    const share = eased((now - this.began) / FLIGHT);
    for (const key of KEYS) this.now[key] = this.goal[key] + (1 - share) * (this.from[key] - this.goal[key]);
    return share < 1;
  }
}

/** The nearest stance from one direction that has all of an area in view. */
export function framing(area: Area, turn: number, tilt: number, aspect: number): Stance {
  const [sin, cos] = [Math.sin(tilt), Math.cos(tilt)];
  const slopes = { across: aspect * Math.tan(LENS / 2), up: Math.tan(LENS / 2) };
  // Each corner as the camera sees it. Those behind also need room for what stands on them.
  const corners = cornersOf({ ...area, x: 0, z: 0, angle: -turn }).flatMap(({ x, z }) =>
    [0, z < 0 ? HEADROOM : 0].map((y) => ({ across: x, up: y * cos - z * sin, nearer: y * sin + z * cos })),
  );
  // A pair of the frustum's planes touches the corners on both sides, and meets at the eye.
  const [sideways, upright] = (['across', 'up'] as const).map((axis) => {
    const [high, low] = [1, -1].map((side) =>
      Math.max(...corners.map((at) => side * at[axis] + slopes[axis] * at.nearer)),
    );
    return { shift: (high - low) / 2, distance: (high + low) / (2 * slopes[axis]) };
  });
  const ahead = upright.shift / sin;
  const { x, z } = within({ ...area, angle: turn }, { x: sideways.shift, y: 0, z: -ahead });
  return { x, y: 0, z, turn, tilt, distance: Math.max(sideways.distance, upright.distance) + ahead * cos };
}
