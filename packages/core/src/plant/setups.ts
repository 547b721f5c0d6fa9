import { NONE } from '../kernel/tables.js';
import { distributionOf } from '../model/duration.js';
import type { Distribution } from '../random/distribution.js';
import type { Plant } from './plant.js';
import { jobs, machines, servers, steps } from './tables.js';

/** Makes the right free server for the job the next to be taken, and returns the setup that it needs, if any. */
export function setupFor(plant: Plant, machine: number, job: number): Distribution | null {
  const { setups, spec } = plant.machines[machine];
  if (setups === null) return null;
  const to = steps.family[jobs.step[job]];
  if (machines.servers[machine] > 1) raiseServerFor(machine, to);
  const from = servers.family[machines.idle[machine]];
  const pair = (from + 1) * plant.families.length + to;
  let law = setups.get(pair);
  if (law === undefined) {
    const time = plant.catalogue.setupTime(spec, plant.families[from], plant.families[to]);
    setups.set(pair, (law = time === undefined || time === 0 ? null : distributionOf(time)));
  }
  return law;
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
