import type { MachineRecord } from './floor.js';

/**
 * Notes that one of the machine's servers is set up for the family of a job that it has just taken, and returns
 * what that server was set up for before. Events name no server, so this follows the plant's rule: one that is
 * right already, else one whose setup is unknown, else the free one whose family sorts first.
 */
export function setUp(machine: MachineRecord, family: string): string | undefined {
  const { spec, loads, setUpFor } = machine;
  const spare = new Map<string, number>();
  for (const one of setUpFor) spare.set(one, (spare.get(one) ?? 0) + 1);
  for (const load of loads) spare.set(load.family, (spare.get(load.family) ?? 0) - 1);
  if (spare.get(family)! >= 0) return family;

  const free = Math.max(
    0,
    setUpFor.findIndex((one) => spare.get(one)! > 0),
  );
  const [before] = setUpFor.length < spec.servers ? [] : setUpFor.splice(free, 1);
  setUpFor.push(family);
  setUpFor.sort();
  return before;
}
