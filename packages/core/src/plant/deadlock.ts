import { NONE } from '../kernel/tables.js';
import type { Plant } from './plant.js';
import { operationsOf } from './routing.js';
import { jobs, machines, operations, servers } from './tables.js';

/**
 * The machines that block each other in a cycle. A deadlock never clears, so one look at the end of a run
 * finds every one that happened.
 */
export function deadlocked(plant: Plant): number[] {
  const waitsFor = new Map<number, number[]>();
  for (let job = 0; job < jobs.rows; job++) {
    if (jobs.blocking[job] === NONE) continue;
    const machine = servers.machine[jobs.blocking[job]];
    if (machines.blocked[machine] < machines.servers[machine]) continue;
    const targets = operationsOf(jobs.step[job]).map((operation) => operations.machine[operation]);
    if (!waitsFor.has(machine)) waitsFor.set(machine, []);
    // A machine that stays down is no way out.
    waitsFor.get(machine)!.push(...targets.filter((target) => !plant.start.machines[target].staysDown));
  }
  const waitedOnBy = new Map<number, number[]>();
  for (const [machine, targets] of waitsFor) {
    for (const target of targets) {
      if (!waitedOnBy.has(target)) waitedOnBy.set(target, []);
      waitedOnBy.get(target)!.push(machine);
    }
  }

  // A machine will move if any that it waits for does. Sets visit what is added to them during the loop.
  const cleared = new Set([...waitedOnBy.keys()].filter((machine) => !waitsFor.has(machine)));
  for (const machine of cleared) waitedOnBy.get(machine)?.forEach((waiting) => cleared.add(waiting));

  // Of the rest, one that nothing stuck waits for is merely behind the cycle.
  const stuck = new Set([...waitsFor.keys()].filter((machine) => !cleared.has(machine)));
  const doubtful = [...stuck];
  for (const machine of doubtful) {
    if (waitedOnBy.get(machine)?.some((waiting) => stuck.has(waiting))) continue;
    if (stuck.delete(machine)) doubtful.push(...waitsFor.get(machine)!);
  }
  return [...stuck];
}
