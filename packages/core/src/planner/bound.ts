/**
 * The most parts that an allocation could finish within the horizon, if nothing ever waited or travelled. Each part
 * that is not yet in a process when the horizon begins must have that process's time on a machine and on a robot.
 * With random times it bounds the mean.
 */
import { sum } from 'd3-array';
import type { Allocation } from '../model/lines/schema.js';
import type { Segment, Shape } from './shape.js';

/** For rounding, so that an exact fit is not ruled out. */
const SLACK = 1 + 1e-9;

export function boundOf(shape: Shape, allocation: Allocation): number {
  const segments = shape.segmentsOf(allocation);
  const machines = shape.machinesOf(segments);
  const ahead = placesFrom(shape, machines);
  return largest(shape, (parts) => fits(shape, segments, machines, ahead, parts));
}

/** The same over all allocations: each process takes the fewest stations that it needs, and the robots share their work. */
export function ceilingOf(shape: Shape): number {
  const { stations, cycles, swaps, horizon, robots, line } = shape;
  const liftPlaces = line.liftPlaces * (cycles.length - 1);
  return largest(shape, (parts) => {
    let [from, handling] = [0, 0];
    for (let process = 0; process < cycles.length; process++) {
      const needed = Math.max(0, parts - shape.machinesIn(from, stations) - liftPlaces);
      const trays =
        process === cycles.length - 1 ? traysFor(shape, parts, shape.machinesIn(from, stations)) : 0;
      let to = from + 1;
      while (
        to <= stations &&
        SLACK * shape.machinesIn(from, to) * horizon < needed * cycles[process] + trays
      )
        to++;
      if (to > stations) return false;
      handling += needed * swaps[process] + trays;
      from = to;
    }
    return handling <= SLACK * robots * horizon;
  });
}

/** For each process, the parts that it and all after it can hold. */
function placesFrom({ line }: Shape, machines: readonly number[]): number[] {
  return machines.map(
    (_, process) => sum(machines.slice(process)) + line.liftPlaces * (machines.length - 1 - process),
  );
}

/** The least time in transfers. Each machine's last may be unfinished when the horizon ends. */
function traysFor({ tray }: Shape, parts: number, machines: number): number {
  return tray * Math.max(0, Math.floor(parts / 2) - machines);
}

/** Each process uses its earlier robots as far as it can, which leaves the most for the processes after it. */
function fits(
  shape: Shape,
  segments: readonly Segment[],
  machines: readonly number[],
  ahead: readonly number[],
  parts: number,
): boolean {
  const { cycles, swaps } = shape;
  const horizon = SLACK * shape.horizon;
  const last = cycles.length - 1;
  let [robotLeft, needed, forLast] = [0, 0, 0];
  for (let s = 0; s < segments.length; s++) {
    const { process, robot, machines: here } = segments[s];
    if (robot !== segments[s - 1]?.robot) robotLeft = horizon;
    if (process !== segments[s - 1]?.process) needed = Math.max(0, parts - ahead[process]);
    if (process === last) forLast += Math.min(robotLeft, here * horizon);
    const done = Math.min(
      needed,
      (here * horizon) / cycles[process],
      swaps[process] > 0 ? robotLeft / swaps[process] : Infinity,
    );
    needed -= done;
    robotLeft = Math.max(0, robotLeft - done * swaps[process]);
    if (needed > 0 && process !== segments[s + 1]?.process) return false;
  }
  // Which machines fill the trays is not known, so their time is set against the last process as a whole.
  const [lastParts, trays] = [Math.max(0, parts - ahead[last]), traysFor(shape, parts, machines[last])];
  return (
    lastParts * cycles[last] + trays <= machines[last] * horizon && lastParts * swaps[last] + trays <= forLast
  );
}

/** The largest number of parts for which a test holds, given that it holds for none. */
function largest(shape: Shape, holds: (parts: number) => boolean): number {
  const machines = shape.machinesIn(0, shape.stations);
  const places = machines + shape.line.liftPlaces * shape.cycles.length;
  let [low, high] = [0, Math.ceil((machines * shape.horizon) / Math.max(...shape.cycles)) + places + 1];
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (holds(middle)) low = middle;
    else high = middle;
  }
  return Math.min(low, shape.limit);
}
