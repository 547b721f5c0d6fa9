import type { Model } from '@shoptwin/core/model/schema.js';
import type { AgvState, State } from '@shoptwin/core/twin/state.js';
import type { Clock } from '../clock.js';
import { Actor } from '../draw/actor.js';
import type { Figure } from '../draw/figure.js';
import type { Point } from '../draw/spot.js';
import type { RuleName } from '../skin/schema.js';
import type { Roads } from './roads.js';
import { Traffic, type Trip } from './traffic.js';

const RULES: Record<AgvState['status'], RuleName> = {
  standing: 'idle',
  driving: 'driving',
  loading: 'working',
  unloading: 'working',
};
/** Parts are piled this many high on a deck. */
const TIERS = 4;

export interface Agv {
  readonly trip: Trip;
  readonly actor: Actor;
  /** The jobs on it, whether or not they have a place; and the height of each pile, in metres. */
  load: number;
  readonly piles: number[];
}

/** The model's AGVs. */
export class Fleet {
  readonly byId: ReadonlyMap<string, Agv>;
  /** Whether the last `advance` moved any. */
  hasMoved = false;
  private readonly traffic: Traffic;
  private readonly deck: Point[];

  constructor(
    model: Model,
    figure: Figure,
    roads: Roads,
    private readonly clock: Clock,
  ) {
    this.deck = figure.places(4);
    this.traffic = new Traffic(model, roads, Math.hypot(figure.size.x, figure.size.z));
    const agvOf = (trip: Trip, a: number): Agv => ({
      ...{ trip, actor: new Actor(figure, a) },
      ...{ load: 0, piles: this.deck.map(() => 0) },
    });
    this.byId = new Map(this.traffic.trips.map((trip, a) => [trip.spec.id, agvOf(trip, a)]));
  }

  /** It leaves them empty, for the parts to be stowed again. */
  take(state: State, jump: boolean): void {
    this.traffic.take(state, jump);
    for (const agv of this.byId.values()) {
      agv.actor.become(RULES[agv.trip.state.status], this.clock, !jump);
      agv.load = 0;
      agv.piles.fill(0);
    }
  }

  /** The AGV that a job names; or else one that answers its haul. */
  carrierOf(id: string | undefined, haul: string): Agv | undefined {
    return this.byId.get(id!) ?? [...this.byId.values()].find(({ trip }) => trip.state.haul === haul);
  }

  /** The place about an AGV for its next part, which is so many metres high; undefined if it is piled full. */
  stow(agv: Agv, height: number): Point | undefined {
    const { deck } = this;
    const pile = agv.load % deck.length;
    if (agv.load++ >= TIERS * deck.length) return undefined;
    const { x, y, z } = deck[pile];
    agv.piles[pile] += height;
    return { x, y: y + agv.piles[pile] - height, z };
  }

  /** Brings them to where they are now. Returns whether they will move on with no new state. */
  advance(): boolean {
    const { traffic, clock } = this;
    this.hasMoved = this.byId.size > 0 && traffic.place(clock.time, clock.glide);
    return traffic.isGliding || (clock.isRunning && traffic.isDriving);
  }

  /** Returns whether any would look different later, with no new state. */
  draw(): boolean {
    let restless = false;
    for (const { actor, trip } of this.byId.values())
      if (trip.vehicle.shown) restless = actor.draw(trip.vehicle.spot, this.clock) || restless;
    return restless;
  }
}
