/** What can be added to a line, and at what cost. */
import { sum } from 'd3-array';
import { LIMITS } from '../model/limits.js';
import { ownersOf } from '../model/lines/allocation.js';
import type { Allocation, Line } from '../model/lines/schema.js';
import type { Costs } from './options.js';

export interface Added {
  /** The stations that get a second machine, counted from 1. */
  secondMachines: number[];
  /** The machines at each new station. They go at the end of the line. */
  stations: number[];
  robots: number;
  /** Between each process and the next. */
  liftPlaces: number;
}

export const NOTHING: Added = { secondMachines: [], stations: [], robots: 0, liftPlaces: 0 };
/** No bound rules out a further place, so without a limit nothing could be proven. */
export const MOST_LIFT_PLACES = 3;

export function costOf({ products }: Line, added: Added, costs: Costs): number {
  return (
    costs.machine * (added.secondMachines.length + sum(added.stations)) +
    costs.station * added.stations.length +
    costs.robot * added.robots +
    costs.liftPlace * added.liftPlaces * (products[0].processes.length - 1)
  );
}

export function extended(line: Line, { secondMachines, stations, robots, liftPlaces }: Added): Line {
  return {
    ...line,
    stations: [
      ...line.stations.map((machines, s) => machines + +secondMachines.includes(s + 1)),
      ...stations,
    ],
    robots: line.robots + robots,
    liftPlaces: line.liftPlaces + liftPlaces,
    allocation: undefined,
  };
}

/** Each way to add one more thing. Any additions can be reached from none by such steps, and each step costs more. */
export function stepsFrom(line: Line, added: Added): Added[] {
  const { stations, robots, liftPlaces, products } = extended(line, added);
  const singles = line.stations.flatMap((_, s) => (stations[s] === 1 ? s + 1 : []));
  const hasLifts = products[0].processes.length > 1;
  return [
    ...singles.map((station) => ({
      secondMachines: [...added.secondMachines, station].sort((a, b) => a - b),
    })),
    ...(stations.length < LIMITS.stations ? [1, 2] : []).map((machines) => ({
      stations: [...added.stations, machines],
    })),
    ...(robots < stations.length ? [{ robots: added.robots + 1 }] : []),
    ...(hasLifts && added.liftPlaces < MOST_LIFT_PLACES && liftPlaces < LIMITS.liftPlaces
      ? [{ liftPlaces: added.liftPlaces + 1 }]
      : []),
  ].map((step) => ({ ...added, ...step }));
}

/** Of the steps that add a second machine, one for each process is enough to try. */
export function likelyStepsFrom(line: Line, added: Added, { processes }: Allocation): Added[] {
  const processOf = ownersOf(processes);
  const tried = new Set<number>();
  return stepsFrom(line, added).filter(({ secondMachines }) => {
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
