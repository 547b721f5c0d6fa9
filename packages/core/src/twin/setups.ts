import { familyOf } from '../model/route.js';
import type { Catalogue } from '../model/catalogue.js';
import type { MachineRecord } from './floor.js';

/**
 * Notes that one of the machine's servers is set up for the family of a job that it has just taken, and returns
 * what that server was set up for before. Events name no server, so this follows the plant's rule: one that is
 * right already, else one whose setup is unknown, else the free one whose family sorts first.
 */
export function setUp(machine: MachineRecord, family: string, { products }: Catalogue): string | undefined {
  const { spec, occupants, setUpFor } = machine;
  const spare = new Map<string, number>();
  for (const one of setUpFor) spare.set(one, (spare.get(one) ?? 0) + 1);
  for (const { job } of occupants) {
    const one = familyOf(products.get(job.product)!);
    spare.set(one, (spare.get(one) ?? 0) - 1 / (spec.batch?.size ?? 1));
  }
  if (spare.get(family)! > -1e-9) return family;

  const free = Math.max(
    0,
    setUpFor.findIndex((one) => spare.get(one)! > 1 - 1e-9),
  );
  const [before] = setUpFor.length < spec.servers ? [] : setUpFor.splice(free, 1);
  setUpFor.push(family);
  setUpFor.sort();
  return before;
}
