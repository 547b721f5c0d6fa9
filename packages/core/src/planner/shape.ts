/** A line in mean times, for working out what an allocation can do without simulating it. */
import { cumsum, min, sum } from 'd3-array';
import { meanOf } from '../model/duration.js';
import { cycleOf } from '../model/lines/allocation.js';
import type { Allocation, Line, Process } from '../model/lines/schema.js';
import type { Mix } from './book.js';

/** The machines of one process that one robot serves. */
export interface Segment {
  process: number;
  robot: number;
  machines: number;
}

export class Shape {
  readonly stations: number;
  readonly robots: number;
  /** By process: the least of any product that the line may get to, and the means over all those. */
  readonly cycles: number[];
  readonly swaps: number[];
  readonly usual: { cycles: number[]; swaps: number[] };
  /** The time of one transfer; 0 with no trays. */
  readonly tray: number;
  /** For a robot to go from one station to the next. */
  readonly hop: number;
  private readonly machinesBefore: Float64Array;

  constructor(
    readonly line: Line,
    readonly horizon: number,
    mix: Mix = new Map([[line.products[0], 1]]),
    /** The most parts that it can be supplied with. */
    readonly limit = Infinity,
  ) {
    const swapOf = ({ swap }: Process): number => meanOf(swap);
    const byProcess = (figure: (p: number) => number): number[] =>
      line.products[0].processes.map((_, p) => figure(p));
    const least = (timeOf: typeof swapOf): number[] =>
      byProcess((p) => min(mix.keys(), ({ processes }) => timeOf(processes[p]))!);
    const usual = (timeOf: typeof swapOf): number[] =>
      byProcess(
        (p) => sum(mix, ([{ processes }, parts]) => parts * timeOf(processes[p])) / sum(mix.values()),
      );
    [this.stations, this.robots] = [line.stations.length, line.robots];
    [this.cycles, this.swaps] = [cycleOf, swapOf].map(least);
    this.usual = { cycles: usual(cycleOf), swaps: usual(swapOf) };
    this.tray = meanOf(line.trayTransfer ?? 0);
    this.hop = line.stationPitch / line.robotSpeed;
    this.machinesBefore = cumsum([0, ...line.stations]);
  }

  /** At the stations from one up to another. */
  machinesIn(from: number, to: number): number {
    return this.machinesBefore[to] - this.machinesBefore[from];
  }

  /** By process. */
  machinesOf(segments: readonly Segment[]): number[] {
    const machines = this.cycles.map(() => 0);
    for (const segment of segments) machines[segment.process] += segment.machines;
    return machines;
  }

  /** In line order. */
  segmentsOf({ processes, robots }: Allocation): Segment[] {
    const segments: Segment[] = [];
    let [process, robot, processEnd, robotEnd] = [0, 0, processes[0], robots[0]];
    for (let from = 0; from < this.stations;) {
      const to = Math.min(processEnd, robotEnd);
      segments.push({ process, robot, machines: this.machinesIn(from, to) });
      if (to === processEnd) processEnd += processes[++process];
      if (to === robotEnd) robotEnd += robots[++robot];
      from = to;
    }
    return segments;
  }
}
