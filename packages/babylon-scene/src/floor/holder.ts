import { clamp } from '@shoptwin/core/stats/clamp.js';
import type { Ticket } from '@shoptwin/core/twin/ticket.js';
import type { Clock } from '../clock.js';
import type { Spot } from '../draw/spot.js';

/** What moves parts about within a machine. A place is the same object from frame to frame, and is moved. */
export interface Holder {
  /** For the parts of the latest state; undefined for those that it has no room to show. */
  placesOf(tickets: readonly Ticket[], clock: Clock): (Spot | undefined)[];
  /** Returns whether the places will move on with no new state. */
  advance(clock: Clock): boolean;
}

/** Of a job on a server, against the usual time, `lead` milliseconds after its state. */
export function progressOf({ job, worked, usual }: Ticket, lead = 0): number {
  return job.status === 'blocked' ? 1 : clamp((worked + lead) / usual || 0);
}
