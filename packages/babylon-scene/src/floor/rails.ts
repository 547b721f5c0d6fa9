import type { MachineSpec, Model } from '@shoptwin/core/model/schema.js';
import { group, min, pairs, sort } from 'd3-array';

/** The machines that robots on rails serve. */
export function onRails({ machines, operators }: Model): Set<MachineSpec> {
  const skills = new Set(operators.flatMap(({ rail, skills }) => (rail ? skills : [])));
  return new Set(machines.filter(({ operator }) => operator && skills.has(operator.skill)));
}

/** A line's infeed or outfeed. */
export function isLineHead({ id, kind, position }: MachineSpec): boolean {
  return kind === 'conveyor' && position !== undefined && /\.(In|Out)$/.test(id);
}

/** The places between two processes of a line, which bridge its rail. */
export function isLift({ kind, position, queueLimit }: MachineSpec): boolean {
  return kind === 'lift' && position !== undefined && queueLimit === 0;
}

/** The least distance between two of them that stand side by side, in metres. */
export function pitchOf(machines: Iterable<MachineSpec>): number {
  const rows = [...group(machines, ({ position }) => position!.y).values()];
  const gaps = rows.flatMap((row) => pairs(sort(row.map(({ position }) => position!.x)), (a, b) => b - a));
  return min(gaps.filter((gap) => gap > 0)) ?? Infinity;
}
