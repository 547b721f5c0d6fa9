/** What can be added to a line and its fleet, and at what cost. */
import { sum } from 'd3-array';
import { LIMITS } from '../model/limits.js';
import { ownersOf } from '../model/lines/allocation.js';
import { sizesOf } from '../model/lines/generate-logistics.js';
import type { Allocation, Line } from '../model/lines/schema.js';
import type { AgvSpec } from '../model/logistics/schema.js';
import type { Costs } from './costs.js';
import type { Layout } from './workshop.js';

export interface Added {
  /** The stations that get a second machine, counted from 1. */
  secondMachines: number[];
  /** The machines at each new station. They go at the end of the line. */
  stations: number[];
  robots: number;
  /** Between each process and the next. */
  liftPlaces: number;
  /** In the line buffer: this many more of safety stock, and as many more for finished parts. */
  bufferPlaces: number;
  /** Each is like the model's first. */
  agvs: number;
}

export const NOTHING: Added = {
  secondMachines: [],
  stations: [],
  robots: 0,
  liftPlaces: 0,
  bufferPlaces: 0,
  agvs: 0,
};
/** No bound rules out a further place, so without limits nothing could be proven. The buffer grows a load at a time. */
export const MOST_LIFT_PLACES = 3;
export const MOST_LOADS = 2;

export function costOf({ products }: Line, added: Added, costs: Costs): number {
  return (
    costs.machine * (added.secondMachines.length + sum(added.stations)) +
    costs.station * added.stations.length +
    costs.robot * added.robots +
    costs.liftPlace * added.liftPlaces * (products[0].processes.length - 1) +
    costs.bufferPlace * 2 * added.bufferPlaces +
    costs.agv * added.agvs
  );
}

export function extended(layout: Layout, added: Added): Layout {
  const { line, agvs } = layout;
  const { secondMachines, stations, robots, liftPlaces, bufferPlaces } = added;
  const { buffer } = line;
  return {
    line: {
      ...line,
      stations: [
        ...line.stations.map((machines, s) => machines + +secondMachines.includes(s + 1)),
        ...stations,
      ],
      robots: line.robots + robots,
      liftPlaces: line.liftPlaces + liftPlaces,
      ...(buffer &&
        bufferPlaces > 0 && {
          buffer: {
            ...buffer,
            safetyStock: buffer.safetyStock + bufferPlaces,
            finishedPlaces: sizesOf(buffer, layout).places + bufferPlaces,
          },
        }),
    },
    agvs: withCopies(agvs, added.agvs),
  };
}

function withCopies(agvs: AgvSpec[], count: number): AgvSpec[] {
  const all = [...agvs];
  for (let number = agvs.length + 1; all.length < agvs.length + count; number++)
    if (!all.some(({ id }) => id === `AGV${number}`))
      all.push({ ...agvs[0], id: `AGV${number}`, name: undefined });
  return all;
}

/** Each way to add one more thing. Any additions can be reached from none by such steps, and each step costs more. */
export function stepsFrom(layout: Layout, added: Added): Added[] {
  const { line, agvs } = extended(layout, added);
  const { stations, robots, liftPlaces, products, buffer } = line;
  const singles = layout.line.stations.flatMap((_, s) => (stations[s] === 1 ? s + 1 : []));
  const hasLifts = products[0].processes.length > 1;
  const { load = 0, places = 0 } = buffer ? sizesOf(buffer, layout) : {};
  const canGrow = buffer && Math.max(places, buffer.safetyStock) + load <= LIMITS.load;
  const steps: (Partial<Added> | false | undefined)[] = [
    ...singles.map((station) => ({
      secondMachines: [...added.secondMachines, station].sort((a, b) => a - b),
    })),
    ...[1, 2].map(
      (machines) => stations.length < LIMITS.stations && { stations: [...added.stations, machines] },
    ),
    robots < stations.length && { robots: added.robots + 1 },
    hasLifts &&
      added.liftPlaces < MOST_LIFT_PLACES &&
      liftPlaces < LIMITS.liftPlaces && { liftPlaces: added.liftPlaces + 1 },
    canGrow && added.bufferPlaces < MOST_LOADS * load && { bufferPlaces: added.bufferPlaces + load },
    buffer && agvs.length < LIMITS.agvs && { agvs: added.agvs + 1 },
  ];
  return steps.flatMap((step) => (step ? { ...added, ...step } : []));
}

/** Of the steps that add a second machine, one for each process is enough to try. */
export function likelyStepsFrom(layout: Layout, added: Added, { processes }: Allocation): Added[] {
  const processOf = ownersOf(processes);
  const tried = new Set<number>();
  return stepsFrom(layout, added).filter(({ secondMachines }) => {
    const station = secondMachines.find((station) => !added.secondMachines.includes(station));
    return station === undefined || (!tried.has(processOf[station - 1]) && tried.add(processOf[station - 1]));
  });
}

/** An allocation of a larger line that is like one of a smaller. The busiest process takes the new stations. */
export function stretched(allocation: Allocation, loads: readonly number[], larger: Line): Allocation {
  const [processes, robots] = [[...allocation.processes], [...allocation.robots]];
  const newStations = larger.stations.length - sum(processes);
  processes[loads.indexOf(Math.max(...loads))] += newStations;
  robots[robots.length - 1] += newStations;
  while (robots.length < larger.robots) {
    const longest = Math.max(...robots);
    robots.splice(robots.indexOf(longest), 1, Math.ceil(longest / 2), Math.floor(longest / 2));
  }
  return { processes, robots };
}
