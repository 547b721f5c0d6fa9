/**
 * Moves AGVs along their paths. Guarantees:
 *
 * - They leave a path in the order that they entered it, so none passes another.
 * - A waypoint holds one, and the next follows it at the fleet's gap. Where paths meet, the first to get there goes first.
 * - An AGV with no call stays where it is, until it is in the way of one that has.
 *
 * A path holds any number, so traffic never locks.
 */
import { cancel, clock, schedule } from '../../kernel/event-list.js';
import type { Network, Path, Point } from '../../model/logistics/network.js';
import type { Agv } from './agv.js';

/** A waypoint. Its slot holds the end of its AGV's transfer, or else the next move there. */
interface Junction {
  readonly point: Point;
  readonly slot: number;
  /** The AGVs that are coming, the leader first: those that start here, and then those on each incoming path. */
  readonly approaches: Agv[][];
  occupant: Agv | null;
  /** When the last to leave is a gap ahead. */
  clearAt: number;
}

export interface Controller {
  /** An AGV with a call has got to its goal, or has finished its transfer there. */
  atGoal(agv: Agv): void;
  transferred(agv: Agv): void;
  changed(agv: Agv): void;
}

export class Traffic {
  private readonly junctions: Junction[];
  private readonly junctionAt = new Map<Point, Junction>();
  private readonly lanes: Map<Path, Agv[]>;

  constructor(
    private readonly network: Network,
    private readonly gap: number,
    private readonly firstSlot: number,
    private readonly controller: Controller,
  ) {
    this.lanes = new Map(network.paths.map((path) => [path, []]));
    this.junctions = Array.from(network.points.values(), (point, row) => {
      const approaches = [[], ...point.incoming.map((path) => this.lanes.get(path)!)];
      const junction = { point, slot: firstSlot + row, approaches, occupant: null, clearAt: NaN };
      this.junctionAt.set(point, junction);
      return junction;
    });
  }

  /** Puts them where the starting state says. They come in the order of their `since`, with their calls and cargo. */
  restart(agvs: readonly Agv[]): void {
    for (const junction of this.junctions) {
      Object.assign(junction, { occupant: null, clearAt: -Infinity });
      for (const approach of junction.approaches) approach.length = 0;
    }
    for (const agv of agvs) {
      const { status, waypoint, toward, since } = agv.start;
      const path = this.network.path(waypoint, toward) ?? null;
      Object.assign(agv, { status, point: this.network.points.get(waypoint), path, due: Infinity });
      const junction = this.junctionAt.get(agv.point)!;
      if (path) {
        this.setOff(agv, path, since);
      } else if (status !== 'standing' && !junction.occupant) {
        junction.occupant = agv;
        schedule(junction.slot, agv.firstTransfer.sample(agv.stream));
      } else {
        Object.assign(agv, { status: 'standing', due: -Infinity });
        junction.approaches[0].push(agv);
      }
    }
    for (const junction of this.junctions) this.plan(junction);
  }

  /** For an AGV that has just been given a call. */
  rouse(agv: Agv): void {
    const junction = this.junctionAt.get(agv.path?.to ?? agv.point)!;
    if (junction.occupant === agv) this.proceed(agv, junction);
    else this.plan(junction);
    this.controller.changed(agv);
  }

  onEvent(slot: number): void {
    const junction = this.junctions[slot - this.firstSlot];
    let agv = junction.occupant;
    const wasTransferring = agv !== null && agv.status !== 'standing';
    if (!agv) {
      agv = junction.occupant = firstToCome(junction)!.shift()!;
      agv.noteArrival();
      agv.status = 'standing';
      agv.point = junction.point;
      agv.path = null;
    } else if (wasTransferring) {
      this.controller.transferred(agv);
      agv.status = 'standing';
    }
    // One that is just free may yet get a call at this instant.
    if (wasTransferring && !agv.haul) this.plan(junction);
    else this.proceed(agv, junction);
    this.controller.changed(agv);
  }

  /** What the AGV that stands at a waypoint does next. */
  private proceed(agv: Agv, junction: Junction): void {
    const { goal, point } = agv;
    if (goal === point) {
      this.controller.atGoal(agv);
      cancel(junction.slot);
      return schedule(junction.slot, clock.now + agv.transfer.sample(agv.stream));
    }
    const path = goal ? this.pathTo(goal, point) : this.wayOut(junction);
    if (!path) return;
    junction.occupant = null;
    this.setOff(agv, path, clock.now);
    this.plan(junction);
    this.plan(this.junctionAt.get(path.to)!);
  }

  private setOff(agv: Agv, path: Path, time: number): void {
    const { speed } = agv.spec;
    agv.status = 'driving';
    agv.path = path;
    agv.due = time + path.length / speed;
    this.lanes.get(path)!.push(agv);
    this.junctionAt.get(path.from)!.clearAt = time + Math.min(this.gap, path.length) / speed;
  }

  private pathTo(goal: Point, from: Point): Path | undefined {
    return this.network.waysTo(goal).get(from)?.path;
  }

  /** If an AGV with a call is coming: a path that it will not take, or else the only one. */
  private wayOut(junction: Junction): Path | undefined {
    const { point } = junction;
    const pusher = firstWithCall(junction);
    const taken = pusher && this.pathTo(pusher.goal!, point);
    return pusher && (point.outgoing.find((path) => path !== taken) ?? taken);
  }

  private plan(junction: Junction): void {
    const { occupant, slot, clearAt } = junction;
    if (occupant && occupant.status !== 'standing') return;
    cancel(slot);
    const next = occupant ? undefined : firstToCome(junction)?.[0];
    if (next) schedule(slot, Math.max(clock.now, clearAt, next.due));
    else if (occupant && firstWithCall(junction)) schedule(slot, clock.now);
  }
}

/** The approach whose leader is due first. */
function firstToCome({ approaches }: Junction): Agv[] | undefined {
  let first: Agv[] | undefined;
  for (const approach of approaches)
    if (approach.length > 0 && (!first || approach[0].due < first[0].due)) first = approach;
  return first;
}

function firstWithCall({ approaches }: Junction): Agv | undefined {
  for (const approach of approaches) for (const agv of approach) if (agv.haul) return agv;
  return undefined;
}
