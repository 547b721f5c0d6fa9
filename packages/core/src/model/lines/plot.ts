import { allocationOf, ownersOf } from './allocation.js';
import type { Line } from './schema.js';

/** Metres from a rail to its machines, and between two lines. */
export const RAIL_REACH = 2.6;
const SPACING = 14;
/** Metres from the first station back to the head of the line. */
const HEAD_REACH = 4.5;

export interface LineMachine {
  id: string;
  station: number;
  /** 0 or 1, for the two sides of the rail. */
  side: number;
  process: number;
  robot: string;
}

/** The ids and places of a line's things. */
export class Plot {
  readonly machines: LineMachine[];
  readonly robots: { id: string; x: number }[];
  /** With a head robot or a buffer: where parts come on to the line, and go off it. */
  readonly head?: { infeed: string; outfeed: string; robot?: string; x: number };
  private readonly origin: { x: number; y: number };

  /** `row` is its place among the model's lines. */
  constructor(
    readonly line: Line,
    row: number,
  ) {
    const { stations, robotStarts, headRobot, buffer } = line;
    const { processes, robots } = allocationOf(line);
    const [processOf, robotOf] = [processes, robots].map(ownersOf);
    this.origin = line.position ?? { x: 0, y: -SPACING * row };
    this.robots = robots.map((_, r) => ({
      id: this.own(`R${r + 1}`),
      x: this.xOf(robotStarts ? robotStarts[r] - 1 : robotOf.indexOf(r)),
    }));
    this.machines = stations.flatMap((count, station) =>
      [...'ab'.slice(0, count)].map((letter, side) => ({
        id: this.own(`S${station + 1}${letter}`),
        station,
        side,
        process: processOf[station],
        robot: this.robots[robotOf[station]].id,
      })),
    );
    if (headRobot === undefined && !buffer) return;
    const robot = headRobot === undefined ? undefined : this.own('Head');
    this.head = { infeed: this.own('In'), outfeed: this.own('Out'), robot, x: this.origin.x - HEAD_REACH };
  }

  own(name: string): string {
    return `${this.line.id}.${name}`;
  }

  xOf(station: number): number {
    return this.origin.x + station * this.line.stationPitch;
  }

  /** Over the rail, between a process's last station and the next. */
  positionAfter(process: number): { x: number; y: number } {
    const { station } = this.machines.find((machine) => machine.process > process)!;
    return { x: this.xOf(station - 0.5), y: this.origin.y };
  }

  /** Beside the rail, facing it. */
  positionAt(x: number, side: number): { x: number; y: number; angle: number } {
    return { x, y: this.origin.y + (side === 0 ? RAIL_REACH : -RAIL_REACH), angle: 180 * side };
  }
}
