import type { Ticket } from '@shoptwin/core/twin/ticket.js';
import type { Clock } from '../clock.js';
import type { Actor } from '../draw/actor.js';
import { within, type Spot } from '../draw/spot.js';
import type { Holder } from './holder.js';

/** Holds one part, level and by its middle, at an arm's `grip` node. */
export class Gripper implements Holder {
  private readonly place: Spot;
  /** Where the node's matrix starts in a pose. */
  private readonly at: number;

  constructor(
    private readonly arm: Actor,
    private readonly base: Spot,
    private readonly partHeight: number,
  ) {
    this.at = 16 * arm.figure.rig.find('grip');
    this.place = this.inFingers();
  }

  placesOf(tickets: readonly Ticket[]): Spot[] {
    return tickets.length > 0 ? [this.place] : [];
  }

  advance(clock: Clock): boolean {
    const restless = this.arm.advance(clock);
    Object.assign(this.place, this.inFingers());
    return restless;
  }

  /** The fingers close along the node's x, so a part lies along its y, unless that is nearly upright. */
  private inFingers(): Spot {
    const matrix = this.arm.pose.subarray(this.at, this.at + 16);
    const [x, y, z] = matrix.subarray(12);
    const along = Math.abs(matrix[5]) < 0.9 * Math.hypot(...matrix.subarray(4, 7)) ? 4 : 0;
    return within(
      this.base,
      { x, y: y - this.partHeight / 2, z },
      Math.atan2(-matrix[along + 2], matrix[along]),
    );
  }
}
