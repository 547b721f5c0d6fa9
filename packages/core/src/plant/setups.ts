import { NONE } from '../kernel/tables.js';
import type { Plant } from './plant.js';
import { jobs, machines, servers, steps } from './tables.js';

/** Makes the right free server for the job the next to be taken, and returns its setup's row of `durations`, or `NONE`. @inline */
export function setupFor(plant: Plant, machine: number, job: number): number {
  const { setups } = plant.machines[machine];
  if (setups === null) return NONE;
  const to = steps.family[jobs.step[job]];
  if (machines.servers[machine] > 1) raiseServerFor(machine, to);
  const from = servers.family[machines.idle[machine]];
  const known = setups[to];
  return known?.[from + 1] ?? lookUp(plant, machine, from, to) | 0;
}

/** Notes what a server is set up for once it has taken a job at this step. A tray leaves it as it was. @inline */
export function leaveSetUp(plant: Plant, server: number, step: number): void {
  if (!plant.hasChores || plant.products[steps.product[step]].holds === 0)
    servers.family[server] = steps.family[step];
}

function lookUp(plant: Plant, machine: number, from: number, to: number): number {
  const { setups, spec } = plant.machines[machine];
  const time = plant.catalogue.setupTime(spec, plant.families[from], plant.families[to]);
  return ((setups![to] ??= [])[from + 1] = plant.setupRows.get(time ?? 0) ?? NONE);
}

/** Prefers a server that is set up for the family, then one whose setup is unknown, then the lowest family. */
export function raiseServerFor(machine: number, family: number): void {
  const top = machines.idle[machine];
  let best = top;
  let beforeBest = NONE;
  for (let before = top; servers.family[best] !== family && servers.nextIdle[before] !== NONE;) {
    const server = servers.nextIdle[before];
    if (servers.family[server] === family || servers.family[server] < servers.family[best]) {
      best = server;
      beforeBest = before;
    }
    before = server;
  }
  if (best === top) return;
  servers.nextIdle[beforeBest] = servers.nextIdle[best];
  servers.nextIdle[best] = top;
  machines.idle[machine] = best;
}
