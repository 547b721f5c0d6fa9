import type { MachineSpec } from '@shoptwin/core/model/schema.js';
import type { Station } from '@shoptwin/core/twin/board.js';
import type { SignalValues } from '@shoptwin/core/twin/signal-schema.js';
import type { Ticket } from '@shoptwin/core/twin/ticket.js';
import type { Clock } from '../clock.js';
import { Actor } from '../draw/actor.js';
import { within, type Spot } from '../draw/spot.js';
import type { Cast } from '../skin/cast.js';
import { around } from './area.js';
import { Belt } from './belt.js';
import { Course } from './course.js';
import { Gripper } from './gripper.js';
import { progressOf, type Holder } from './holder.js';
import type { Cell } from './layout.js';

/** Parts that a machine has no anchors for are piled on the others, this high and this many metres apart. */
const TIERS = 3;
const TIER = 0.32;
/** Metres of painted floor round a machine that moves. */
const MARGIN = 0.08;

/** A machine on the floor, and the places for parts about it. */
export class Bay {
  readonly actor: Actor;
  /** Whether it has nowhere else for its queue than its own places. */
  readonly holdsQueue: boolean;
  /** The next to start comes first. */
  readonly queue: Spot[];
  readonly label: Spot;
  readonly operator: Spot;
  /** Undefined until the first state. */
  station: Station | undefined;
  private readonly work: Spot[];
  private readonly holder: Holder | undefined;
  private readonly course: Course;

  constructor(
    readonly spec: MachineSpec,
    readonly cell: Cell,
    index: number,
    { machines, conveyor, rack, parts }: Cast,
    isOfRun: boolean,
  ) {
    const figure = machines[index];
    const { spot } = cell;
    this.actor = new Actor(figure, index);
    const places = figure.places(spec.servers * (spec.batch?.size ?? 1));
    this.holdsQueue = isOfRun && !cell.rack;
    this.work = Array.from({ length: this.holdsQueue ? 1 : TIERS }, (_, tier) =>
      places.map(({ x, y, z }) => within(spot, { x, y: y + tier * TIER, z })),
    ).flat();
    this.queue = [
      ...(cell.conveyor ? conveyor.places(4).map((place) => within(cell.conveyor!, place)) : []),
      ...(cell.rack ? rack.places(4).map((place) => within(cell.rack!, place)) : []),
    ];
    this.label = within(spot, figure.anchors.label);
    this.operator = within(spot, figure.anchors.operator, Math.PI);
    this.course = new Course(spot, [cell.body, this.label, this.operator, ...this.work]);
    if (spec.kind === 'arm' && figure.rig.find('grip') >= 0)
      this.holder = new Gripper(this.actor, spot, parts[0].figure.size.y);
    if (spec.kind === 'conveyor' && isOfRun) this.holder = new Belt(spot, places, spec.servers);
    cell.shifts = this.holder !== undefined;
  }

  /** Where each of the parts that it holds goes; undefined for those that it has no room to show. */
  placesOf(tickets: readonly Ticket[], clock: Clock): readonly (Spot | undefined)[] {
    return this.holder?.placesOf(tickets, clock) ?? this.work;
  }

  /** Takes its `pose` signals. Returns whether they have ever moved it. */
  steer(signals: SignalValues, smoothly: boolean): boolean {
    const hasLeft = this.course.steer(signals, smoothly);
    this.cell.shifts ||= hasLeft;
    return hasLeft;
  }

  /** Brings it and its places up to the clock. Returns whether they will move on with no new state. */
  advance(clock: Clock): boolean {
    const { cell } = this;
    const hasMoved = this.course.advance(clock.glide);
    // A new area, as its outline is kept by it.
    if (hasMoved) cell.pad = around([cell.body], MARGIN, cell.body.angle);
    return [this.holder?.advance(clock), hasMoved && clock.glide < 1].includes(true);
  }

  /** Of its longest-running job, against the usual time; undefined with none. */
  get progress(): number | undefined {
    let most: number | undefined;
    for (const ticket of this.station?.work ?? []) most = Math.max(most ?? 0, progressOf(ticket));
    return most;
  }
}
