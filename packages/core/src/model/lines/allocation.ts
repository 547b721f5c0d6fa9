import { meanOf } from '../duration.js';
import type { Allocation, Line, Process } from './schema.js';

/** The mean time for which a part holds a machine, if its robot is there at once. */
export function cycleOf({ time, swap, clean }: Process): number {
  return meanOf(time) + meanOf(swap) + meanOf(clean);
}

/** Stations in proportion to the first product's process times, and robots spread evenly. */
export function plainAllocation({ stations, robots, products }: Line): Allocation {
  const share = (weights: number[]): number[] => {
    const runs = weights.map(() => 1);
    // Sainte-Laguë's rule, which favours neither long runs nor short.
    for (let given = runs.length; given < stations.length; given++) {
      const claims = weights.map((weight, i) => weight / (runs[i] + 0.5));
      runs[claims.indexOf(Math.max(...claims))]++;
    }
    return runs;
  };
  return {
    processes: share(products[0].processes.map(({ time }) => meanOf(time))),
    robots: share(Array<number>(robots).fill(1)),
  };
}

/** The line's own, or else the plain one. */
export function allocationOf(line: Line): Allocation {
  return line.allocation ?? plainAllocation(line);
}

/** For each station, the number of the run that it is in. */
export function ownersOf(runs: readonly number[]): number[] {
  return runs.flatMap((length, run) => Array<number>(length).fill(run));
}

/** The robots' starting places hold only for the stations that they were given for. */
export function withAllocation(line: Line, allocation: Allocation): Line & { allocation: Allocation } {
  const { robotStarts, ...rest } = line;
  const robotOf = ownersOf(allocation.robots);
  const fit =
    robotStarts?.length === line.robots && robotStarts.every((station, r) => robotOf[station - 1] === r);
  return { ...(fit ? line : rest), allocation };
}
