/** Turns the readings of a part counter into parts made, through resets and jumps. */
import { max } from 'd3-array';
import { stepTime } from '../model/route.js';
import type { MachineSpec, Model } from '../model/schema.js';
import { placesOn } from '../model/catalogue.js';
import { MILLISECONDS } from '../model/time.js';

export interface Counter {
  /** The last reading that was believed, and when. */
  value: number;
  at: number;
  /** A later one that was not. The next reading shows whether it was a glitch or a new start. */
  doubted?: number;
}

/** `most` is what the counter can truly have risen by. */
export function partsSince(counter: Counter, value: number, at: number, most: number): number {
  const { value: last, doubted } = counter;
  const follows = (earlier: number | undefined): boolean => value >= earlier! && value - earlier! <= most;
  // The same reading again settles nothing.
  if (value === doubted) return 0;
  const isNewStart = !follows(last) && follows(doubted);
  if (!follows(last) && !isNewStart) {
    counter.doubted = value;
    return 0;
  }
  if (value !== last || doubted !== undefined) Object.assign(counter, { value, at, doubted: undefined });
  if (!isNewStart) return value - last;
  // After a reset it has counted from 0. What a jump added was never made.
  return doubted! < last && value <= most ? value : value - doubted!;
}

/** For times in which a machine is faster than its model, and for parts that are booked late. */
const [MARGIN, FEW] = [3, 10];

/** The most parts that a machine can count in some milliseconds, by its model. */
export function paceOf(
  { products, timeUnit }: Model,
  machine: MachineSpec,
): (milliseconds: number) => number {
  const lots = products.flatMap(({ route, quantity }) =>
    route.flatMap((step) =>
      Object.hasOwn(step.on, machine.id) ? { quantity, time: stepTime(step, machine.id, quantity).mean } : [],
    ),
  );
  const places = placesOn(machine);
  const lot = places * (max(lots, ({ quantity }) => quantity) ?? 1);
  const rate = places * (max(lots, ({ quantity, time }) => (time > 0 ? quantity / time : NaN)) ?? 0);
  return (milliseconds) => FEW + lot + (MARGIN * rate * Math.max(0, milliseconds)) / MILLISECONDS[timeUnit];
}
