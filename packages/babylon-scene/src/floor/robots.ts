import { RAIL_REACH } from '@shoptwin/core/model/lines/plot.js';
import type { Model } from '@shoptwin/core/model/schema.js';
import { MILLISECONDS } from '@shoptwin/core/model/time.js';
import { clamp } from '@shoptwin/core/stats/clamp.js';
import { entryOf, type State } from '@shoptwin/core/twin/state.js';
import { extent, sort } from 'd3-array';
import type { Clock } from '../clock.js';
import { Actor } from '../draw/actor.js';
import { eased, within, type Spot } from '../draw/spot.js';
import type { Cast } from '../skin/cast.js';
import type { Bay } from './bay.js';

/** Each joint's degrees when the arm is folded, and when it reaches into a machine. */
const ARM: Record<string, [folded: number, reaching: number]> = {
  A2: [-25, 50],
  A3: [40, -35],
  A5: [55, 35],
};
/** Metres of rail past its outermost machines. */
const OVERRUN = 1.5;
/** Robots in one row share a rail if their machines are within this many metres. */
const NEIGHBOURS = 6;

interface Run {
  left: number;
  right: number;
  z: number;
}

interface Robot {
  readonly spec: Model['operators'][number];
  readonly actor: Actor;
  readonly spot: Spot;
  readonly bays: Bay[];
  /** Where it last worked; and the call that it is answering, with its times in the shop's milliseconds. */
  from: number;
  call: { to: Spot; began: number; travel: number; handling: number } | undefined;
}

/** The operators that ride rails. Each goes to its machine at its own speed, and then reaches in and out. */
export class Robots {
  readonly byId: ReadonlyMap<string, Robot>;
  private readonly unit: number;

  constructor(
    model: Model,
    private readonly cast: Cast,
    bays: readonly Bay[],
    private readonly clock: Clock,
  ) {
    this.unit = MILLISECONDS[model.timeUnit];
    const robots = model.operators.flatMap((spec, o): Robot[] => {
      const theirs = spec.rail
        ? bays.filter((bay) => spec.skills.includes(bay.spec.operator?.skill ?? ''))
        : [];
      if (theirs.length === 0) return [];
      const spot = { ...within(theirs[0].cell.spot, { x: 0, y: 0, z: RAIL_REACH }), angle: 0 };
      return [{ spec, actor: new Actor(cast.arm!, o), spot, bays: theirs, from: spot.x, call: undefined }];
    });
    this.byId = new Map(robots.map((robot) => [robot.spec.id, robot]));
  }

  /** After the bays have their stations. */
  take(state: State): void {
    for (const [id, robot] of this.byId) {
      const { speed, x } = robot.spec.rail!;
      robot.from = entryOf(state.robots, id)?.x ?? x;
      robot.call = undefined;
      for (const { station, cell } of robot.bays) {
        const ticket = station!.work.find(({ job }) => job.operator === id && job.status === 'setup');
        if (!ticket) continue;
        const travel = (Math.abs(cell.spot.x - robot.from) / speed) * this.unit;
        robot.call = {
          to: cell.spot,
          began: Date.parse(state.at) - ticket.worked,
          travel,
          handling: ticket.usual,
        };
      }
    }
  }

  drawRails(): void {
    const { rail } = this.cast;
    for (const { left, right, z } of this.runs()) {
      const count = Math.max(1, Math.round((right - left + 2 * OVERRUN) / rail!.size.x));
      for (let i = 0; i < count; i++)
        rail!.draw({ x: (left + right) / 2 + (i - (count - 1) / 2) * rail!.size.x, y: 0, z, angle: 0 });
    }
  }

  /** Returns whether any will move on with no new state. */
  draw(): boolean {
    const { clock } = this;
    let restless = false;
    for (const { actor, spot, from, call } of this.byId.values()) {
      const spent = call ? clock.time - call.began : 0;
      spot.x = call ? from + (call.to.x - from) * clamp(spent / call.travel || 0) : from;
      const share = call ? clamp((spent - call.travel) / call.handling || 0) : 0;
      const stage = (first: number, length: number): number =>
        eased((Math.min(share, 1 - share) - first) / length);
      // It rides facing along the rail, turns to its machine, and only then reaches.
      const facing = call && call.to.z < spot.z ? 180 : 0;
      const valueOf = (name: string): number | undefined => {
        if (name === 'progress') return share;
        if (name === 'A1') return 90 + (facing - 90) * stage(0, 0.15);
        const [folded, reaching] = entryOf(ARM, name) ?? [];
        return folded === undefined ? undefined : folded + (reaching! - folded) * stage(0.15, 0.2);
      };
      actor.become(call ? 'working' : 'idle', clock, false);
      actor.signal(valueOf, false);
      restless = actor.draw(spot, clock) || (call !== undefined && clock.isRunning) || restless;
    }
    return restless;
  }

  /** The unbroken lengths of rail, each from its first machine to its last. */
  private runs(): Run[] {
    const reaches = Array.from(this.byId.values(), ({ bays, spot }): Run => {
      const [left, right] = extent(bays, ({ cell }) => cell.spot.x) as number[];
      return { left, right, z: spot.z };
    });
    const runs: Run[] = [];
    for (const reach of sort(reaches, ({ left }) => left)) {
      const run = runs.find(
        ({ right, z }) => Math.abs(z - reach.z) < 0.01 && reach.left - right <= NEIGHBOURS,
      );
      if (run) run.right = Math.max(run.right, reach.right);
      else runs.push(reach);
    }
    return runs;
  }
}
