/** The speed profile of every motion: from rest to rest, speeding up and slowing down evenly. */
import { refuse } from '../../model/input-error.js';

/** The most allowed, in a distance's own unit and seconds. Either may be infinite. */
export interface Pace {
  speed: number;
  acceleration: number;
}

export interface Demand extends Pace {
  distance: number;
}

export interface Profile {
  duration: number;
  /** The share of the way covered by this time: exactly 1 from `duration` on. */
  shareAt(time: number): number;
}

/** The quickest profile that covers all the distances in step, each within its own pace. */
export function profileOf(...demands: Demand[]): Profile {
  let timeAtFullSpeed = 0;
  let squaredTriangleRamp = 0;
  for (const { distance, speed, acceleration } of demands) {
    timeAtFullSpeed = Math.max(timeAtFullSpeed, Math.abs(distance) / speed);
    squaredTriangleRamp = Math.max(squaredTriangleRamp, Math.abs(distance) / acceleration);
  }
  // A short move is a triangle, which starts braking as soon as it stops speeding up.
  const brakesAt = Math.max(timeAtFullSpeed, Math.sqrt(squaredTriangleRamp));
  const ramp = brakesAt && squaredTriangleRamp / brakesAt;
  const duration = brakesAt + ramp;
  if (!Number.isFinite(duration)) refuse('motion', '', 'The move would never end. Raise its speed.');
  const rampShare = (time: number): number => (time * time) / (2 * ramp * brakesAt);
  return {
    duration,
    shareAt(time) {
      if (time >= duration) return 1;
      if (time <= 0) return 0;
      if (time < ramp) return rampShare(time);
      return time > brakesAt ? 1 - rampShare(duration - time) : (time - ramp / 2) / brakesAt;
    },
  };
}
