import type { SignalValues } from '@shoptwin/core/twin/signal-schema.js';
import { spotAt, within, type Spot } from '../draw/spot.js';

const KEYS = ['x', 'y', 'z', 'angle'] as const;
const TURN = 2 * Math.PI;

/** Takes a machine from one state's `pose` signals to the next's, with all that is fixed to it. */
export class Course {
  private readonly home: Spot;
  private leg: { from: Spot; to: Spot } | undefined;

  /** It changes `spot` and the `fixed` spots in place. */
  constructor(
    private readonly spot: Spot,
    private readonly fixed: readonly Spot[],
  ) {
    this.home = { ...spot };
  }

  /** What has no signal is as the machine's position has it. Returns whether it has ever left that. */
  steer(signals: SignalValues, smoothly: boolean): boolean {
    const { home, spot } = this;
    const {
      'pose.x': x = home.x,
      'pose.y': y = -home.z,
      'pose.z': height = 0,
      'pose.angle': angle,
    } = signals;
    const to = { ...spotAt({ x, y, angle }), y: height, ...(angle === undefined && { angle: home.angle }) };
    if (!this.leg && KEYS.every((key) => to[key] === home[key])) return false;
    // It turns the short way.
    to.angle += TURN * Math.round((spot.angle - to.angle) / TURN);
    this.leg = { from: smoothly ? { ...spot } : to, to };
    return true;
  }

  /** Goes this share of the way to the latest pose. Returns whether it had any way to go. */
  advance(share: number): boolean {
    if (!this.leg) return false;
    const { spot, leg } = this;
    if (KEYS.every((key) => spot[key] === leg.to[key])) return false;
    const before = { ...spot };
    for (const key of KEYS) spot[key] = leg.to[key] + (1 - share) * (leg.from[key] - leg.to[key]);
    const turned = { ...spot, angle: spot.angle - before.angle };
    for (const one of this.fixed)
      Object.assign(
        one,
        within(turned, { x: one.x - before.x, y: one.y - before.y, z: one.z - before.z }, one.angle),
      );
    return true;
  }
}
