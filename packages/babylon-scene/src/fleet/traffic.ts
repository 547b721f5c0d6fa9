/** Where a state puts each AGV, and how they get there from the state before. Times are the shop's milliseconds. */
import { USUAL_GAP, type AgvSpec } from '@shoptwin/core/model/logistics/schema.js';
import type { Model } from '@shoptwin/core/model/schema.js';
import { MILLISECONDS } from '@shoptwin/core/model/time.js';
import { clamp } from '@shoptwin/core/stats/clamp.js';
import { entryOf, type AgvState, type State } from '@shoptwin/core/twin/state.js';
import { sort } from 'd3-array';
import type { Road, Roads } from './roads.js';
import { Spacing } from './spacing.js';
import { Vehicle } from './vehicle.js';

export interface Trip {
  readonly spec: AgvSpec;
  readonly vehicle: Vehicle;
  state: AgvState;
  /** When it took its road, and when it gets to the end if nothing is in its way; -Infinity for one that is there. */
  began: number;
  due: number;
  /** Its `left` when the latest state came, and where that state puts it. */
  from: number;
  to: number;
}

export class Traffic {
  /** In the model's order. */
  readonly trips: Trip[];
  private readonly spacing: Spacing;
  private at = NaN;
  /** The time that each `to` is for, and the glide at which they were last placed. */
  private aimed = NaN;
  private placed = NaN;

  /** `room` is the metres that an AGV needs in any direction. */
  constructor(
    private readonly model: Model,
    private readonly roads: Roads,
    private readonly room: number,
  ) {
    this.spacing = new Spacing(model.fleet?.gap ?? USUAL_GAP, room);
    this.trips = model.agvs.map((spec) => ({
      ...{ spec, vehicle: new Vehicle(roads.to(spec.start)), state: atStart(spec) },
      ...{ began: -Infinity, due: -Infinity, from: 0, to: 0 },
    }));
  }

  /** Whether any is short of where the state puts it, and whether any would drive on as time passes. */
  get isGliding(): boolean {
    return this.placed < 1 && this.trips.some(({ from, to }) => from !== to);
  }

  get isDriving(): boolean {
    return this.trips.some(({ due }) => due > this.aimed);
  }

  take(state: State, jump: boolean): void {
    const { trips } = this;
    const at = Date.parse(state.at);
    const followed = trips.map((trip) => this.follow(trip, state, at));
    const mayGlide = !jump && at >= this.at && !followed.includes(false);
    this.at = at;
    this.spacing.lineUp(inTurn(trips).map(({ vehicle }) => vehicle));
    this.aim(at);
    // If one cannot drive to its new place, as after a whole lap, all jump: the rest might pass through it.
    if (!mayGlide || trips.some(({ from, to }) => to > from + this.room))
      for (const trip of trips) trip.from = trip.to;
  }

  /** `glide` is how far they have come from the state before, from 0 to 1. Returns whether any may have moved. */
  place(time: number, glide: number): boolean {
    if (time > this.aimed && this.isDriving) this.aim(time);
    if (glide === this.placed || (this.placed >= 0 && !this.isGliding)) return false;
    for (const { vehicle, from, to } of this.trips) vehicle.left = from + glide * (to - from);
    this.spacing.apply();
    this.placed = glide;
    return true;
  }

  private aim(time: number): void {
    for (const { vehicle, began, due } of this.trips)
      vehicle.left = time < due ? vehicle.road.line.length * clamp((due - time) / (due - began)) : 0;
    this.spacing.apply();
    for (const trip of this.trips) trip.to = trip.vehicle.left;
    [this.aimed, this.placed] = [time, NaN];
  }

  /** Puts it on the state's road. Returns whether that is its own, the next or the one after. */
  private follow(trip: Trip, { agvs }: State, at: number): boolean {
    const { roads, model } = this;
    const { spec, vehicle } = trip;
    const { waypoint, toward, since } = (trip.state = entryOf(agvs, spec.id) ?? atStart(spec));
    const link = roads.network.path(waypoint, toward);
    trip.began = link ? (since ? Date.parse(since) : at) : -Infinity;
    trip.due = trip.began + ((link?.length ?? 0) / spec.speed) * MILLISECONDS[model.timeUnit];

    const road = roads.between(waypoint, toward);
    // A state that has not yet been drawn leaves it where it was last seen.
    if (Number.isNaN(this.placed)) vehicle.left = trip.from;
    const missed = road === vehicle.road ? undefined : roads.between(vehicle.road.to, waypoint);
    if (missed) vehicle.turnInto(missed);
    if (road && vehicle.road.to === waypoint) vehicle.turnInto(road);
    const follows = road ? vehicle.road === road : vehicle.road.to === waypoint;
    if (!follows) vehicle.putOn(road ?? roads.to(waypoint));
    trip.from = vehicle.left;
    return follows;
  }
}

function atStart({ start }: AgvSpec): AgvState {
  return { status: 'standing', waypoint: start };
}

/** As the shop lets them at a waypoint: one that loads there, those that stand, and then whichever leader is due first. */
function inTurn(trips: readonly Trip[]): Trip[] {
  const entered = sort(
    trips,
    ({ began }) => began,
    ({ state }) => state.status === 'standing',
  );
  const latest = new Map<Road, number>();
  const turns = entered.map((trip) => {
    const { road } = trip.vehicle;
    latest.set(road, Math.max(trip.due, latest.get(road) ?? -Infinity));
    return { trip, due: latest.get(road)! };
  });
  return sort(turns, ({ due }) => due).map(({ trip }) => trip);
}
