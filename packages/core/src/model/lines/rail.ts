import type { MachineSpec, Model } from '../schema.js';

/** The time that an operator takes from a place to a machine. Only a robot on a rail takes any. */
export function travelTime(
  operator: Model['operators'][number] | undefined,
  from: number,
  { position }: MachineSpec,
): number {
  return operator?.rail && position ? Math.abs(position.x - from) / operator.rail.speed : 0;
}
