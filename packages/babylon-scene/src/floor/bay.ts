import type { MachineSpec } from '@shoptwin/core/model/schema.js';
import { clamp } from '@shoptwin/core/stats/clamp.js';
import type { Station } from '@shoptwin/core/twin/board.js';
import { Actor } from '../draw/actor.js';
import { within, type Spot } from '../draw/spot.js';
import type { Cast } from '../skin/cast.js';
import type { Cell } from './layout.js';

/** Parts that a machine has no anchors for are piled on the others, this high and this many metres apart. */
const TIERS = 3;
const TIER = 0.32;

/** A machine on the floor, and the places for parts about it. */
export class Bay {
  readonly actor: Actor;
  readonly work: Spot[];
  /** The next to start comes first. */
  readonly queue: Spot[];
  readonly label: Spot;
  readonly operator: Spot;
  /** Undefined until the first state. */
  station: Station | undefined;

  constructor(
    readonly spec: MachineSpec,
    readonly cell: Cell,
    index: number,
    { machines, conveyor, rack }: Cast,
  ) {
    const figure = machines[index];
    const { spot } = cell;
    this.actor = new Actor(figure, index);
    const places = figure.places(spec.servers * (spec.batch?.size ?? 1));
    this.work = Array.from({ length: TIERS }, (_, tier) =>
      places.map(({ x, y, z }) => within(spot, { x, y: y + tier * TIER, z })),
    ).flat();
    this.queue = [
      ...(cell.conveyor ? conveyor.places(4).map((place) => within(cell.conveyor!, place)) : []),
      ...(cell.rack ? rack.places(4).map((place) => within(cell.rack!, place)) : []),
    ];
    this.label = within(spot, figure.anchors.label);
    this.operator = within(spot, figure.anchors.operator, Math.PI);
  }

  /** Of its longest-running job, against the usual time; undefined with none. */
  get progress(): number | undefined {
    let most: number | undefined;
    for (const { job, worked, usual } of this.station?.work ?? [])
      most = Math.max(most ?? 0, job.status === 'blocked' ? 1 : clamp(worked / usual || 0));
    return most;
  }
}
