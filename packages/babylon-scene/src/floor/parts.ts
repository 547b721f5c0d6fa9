/** Where each job's part is, and how it gets from one place to the next. */
import type { JobState, Model, Twin } from '@shoptwin/core';
import { catalogueOf, type Catalogue } from '@shoptwin/core/model/catalogue.js';
import { meanOf } from '@shoptwin/core/model/duration.js';
import { isChore, stepIndex } from '@shoptwin/core/model/route.js';
import { MILLISECONDS } from '@shoptwin/core/model/time.js';
import type { Board } from '@shoptwin/core/twin/board.js';
import type { Ticket } from '@shoptwin/core/twin/ticket.js';
import { workedOn } from '@shoptwin/core/twin/worked.js';
import type { Clock } from '../clock.js';
import type { Figure } from '../draw/figure.js';
import { colourOf, eased, WHITE, within, type Colour, type Point, type Spot } from '../draw/spot.js';
import type { Agv, Fleet } from '../fleet/fleet.js';
import { PRODUCT_COLOURS } from '../palette.js';
import type { Cast } from '../skin/cast.js';
import type { Bay } from './bay.js';
import { Path } from './path.js';
import { showingTime, type Stop, type Ways } from './ways.js';
import type { Yard } from './yard.js';
import type { Yards } from './yards.js';

/** With more parts than this changing places at once, the rest jump. */
const MOST_GLIDING = 400;
/** For a journey that the model gives no time: metres in a millisecond. */
const AGV_SPEED = 0.0012;
/** Real milliseconds in which a part is handed straight from one place to another. */
const HANDOVER = 400;
const MIDDLE: Point = { x: 0, y: 0, z: 0 };

export interface Part {
  job: JobState;
  readonly figure: Figure;
  readonly tint: Colour;
  /** Where it is drawn. */
  readonly spot: Spot;
  /** Where it belongs. With no `place` it is on a journey, or there is no room to show it. */
  stop: Stop;
  place: Spot | undefined;
  /** A change of place that took the shop no time, by the real clock. */
  glide: Move | undefined;
  /** A journey that does take time, by the shop's clock. */
  journey: Move | undefined;
  /** On one of the model's AGVs; with no `place` about it if that is piled full. */
  ride: { agv: Agv; place: Point | undefined } | undefined;
  /** Whether it needs an AGV of its own drawn under it. */
  carried: boolean;
  /** The number of the last state that had it. */
  seen: number;
}

interface Move {
  path: Path;
  began: number;
  takes: number;
}

export class Parts {
  readonly byJob = new Map<string, Part>();
  private readonly catalogue: Catalogue;
  /** By product. Chores have none, as they are no parts. */
  private readonly looks: Map<string, { figure: Figure; tint: Colour }>;
  readonly moving = new Set<Part>();
  /** The height of an AGV's load. */
  private readonly deck: number;
  private states = 0;
  /** By machine, its queue as it last was; and the parts that were in none. Most queues do not change. */
  private queues: ({ tickets: Ticket[]; parts: Part[] } | undefined)[] = [];
  private loose: Part[] = [];

  constructor(
    model: Model,
    cast: Cast,
    private readonly bays: readonly Bay[],
    private readonly yards: Yards,
    private readonly fleet: Fleet,
    private readonly ways: Ways,
    private readonly clock: Clock,
  ) {
    this.catalogue = catalogueOf(model);
    this.deck = cast.agv.places(1)[0].y;
    const lookOf = (
      { figure, tinted }: Cast['parts'][number],
      p: number,
    ): { figure: Figure; tint: Colour } => ({
      figure,
      tint: tinted ? colourOf(PRODUCT_COLOURS[p % PRODUCT_COLOURS.length]) : WHITE,
    });
    this.looks = new Map(
      model.products.flatMap((product, p) =>
        isChore(product) ? [] : [[product.id, lookOf(cast.parts[p], p)]],
      ),
    );
  }

  take({ stations, elsewhere }: Board, twin: Twin, jump: boolean): void {
    if (jump) {
      for (const known of [this.byJob, this.moving]) known.clear();
      [this.queues, this.loose] = [[], []];
    }
    this.states++;
    const [doubted, loose] = [this.loose, (this.loose = [] as Part[])];
    const waiting = new Map<Bay, Ticket[]>();
    const { yards } = this;
    const inYards = new Map(yards.all.map((yard): [Yard, JobState[]] => [yard, []]));
    const isPart = ({ job }: Ticket): boolean => this.looks.has(job.product);
    const haul = (job: JobState): boolean => {
      const id = this.haulOf(job);
      const agv = id !== undefined && job.status === 'moving' ? this.fleet.carrierOf(job.agv, id) : undefined;
      if (agv) loose.push(this.load(job, agv, yards.before(id!)));
      else if (id !== undefined) inYards.get(yards.before(id))!.push(job);
      return id !== undefined;
    };
    for (const ticket of elsewhere) {
      if (!isPart(ticket) || haul(ticket.job)) continue;
      const bay = this.onlyBayFor(ticket.job);
      if (!bay) inYards.get(yards.atBack(ticket.job.status !== 'planned'))!.push(ticket.job);
      else if (ticket.job.status === 'moving') loose.push(this.send(ticket.job, bay, twin));
      else if (waiting.has(bay)) waiting.get(bay)!.push(ticket);
      else waiting.set(bay, [ticket]);
    }
    stations.forEach(({ work, queue, inbound }, m) => {
      const bay = this.bays[m];
      const line = waiting.has(bay) ? [...queue, ...waiting.get(bay)!] : queue;
      const held = (bay.holdsQueue ? [...work, ...line] : work).filter(isPart);
      const places = bay.placesOf(held, this.clock);
      held.forEach(({ job }, i) => loose.push(this.put(job, bay.cell, places[i])));
      for (const one of inbound) if (isPart(one) && !haul(one.job)) loose.push(this.send(one.job, bay, twin));
      const stock = yards.forQueueOf(m);
      if (stock) return line.forEach(({ job }) => inYards.get(stock)!.push(job));
      if (bay.holdsQueue || this.queues[m]?.tickets === line) return;
      for (const part of this.queues[m]?.parts ?? []) doubted.push(part);
      this.queues[m] = {
        tickets: line,
        parts: line.filter(isPart).map(({ job }, i) => this.put(job, bay.cell, bay.queue[i])),
      };
    });
    for (const [yard, jobs] of inYards) {
      const places = yard.hold(jobs.map(({ id }) => id));
      jobs.forEach((job, i) => loose.push(this.put(job, yard, places[i])));
    }
    for (const part of doubted) {
      if (part.seen === this.states) continue;
      this.byJob.delete(part.job.id);
      this.moving.delete(part);
    }
  }

  /** Brings the parts that are under way to where they are now. Returns whether they will move on with no new state. */
  advance(): boolean {
    const { now, time, isRunning } = this.clock;
    let restless = false;
    for (const part of this.moving) {
      const { ride, journey, glide, spot } = part;
      if (ride) {
        Object.assign(spot, within(ride.agv.trip.vehicle.spot, ride.place ?? MIDDLE));
      } else if (journey) {
        journey.path.place(shareOfJourney((time - journey.began) / journey.takes), spot);
        restless ||= isRunning;
      } else if (glide && now < glide.began + glide.takes) {
        glide.path.place(eased((now - glide.began) / glide.takes), spot);
        if (part.stop.shifts && part.place) keepUp(spot, glide.path.points.at(-1)!, part.place);
        part.carried = glide.path.isInAisle;
        if (!part.carried) spot.angle = part.place?.angle ?? 0;
        restless = true;
      } else {
        this.settle(part);
      }
    }
    return restless;
  }

  /** The haul that a job waits for, or is on. */
  private haulOf({ status, product, step, machine }: JobState): string | undefined {
    if (status !== 'moving' && (status !== 'queued' || machine !== undefined)) return undefined;
    const spec = this.catalogue.products.get(product)!;
    return spec.route[stepIndex(spec, step)].haul;
  }

  /** A job between steps is shown at its next machine, if there is no choice of one. */
  private onlyBayFor({ status, product, step }: JobState): Bay | undefined {
    if (status !== 'queued' && status !== 'moving') return undefined;
    const spec = this.catalogue.products.get(product)!;
    const rows = this.catalogue.rowsOf(spec.route[stepIndex(spec, step)]);
    return rows.length === 1 ? this.bays[rows[0]] : undefined;
  }

  private meet(job: JobState, stop: Stop): Part {
    let part = this.byJob.get(job.id);
    if (!part) {
      const { figure, tint } = this.looks.get(job.product)!;
      const spot = { x: NaN, y: NaN, z: NaN, angle: NaN };
      part = {
        job,
        figure,
        tint,
        spot,
        stop,
        place: undefined,
        glide: undefined,
        journey: undefined,
        ride: undefined,
        carried: false,
        seen: 0,
      };
      this.byJob.set(job.id, part);
    }
    part.job = job;
    part.seen = this.states;
    return part;
  }

  private put(job: JobState, stop: Stop, place: Spot | undefined): Part {
    const part = this.meet(job, stop);
    if (part.place !== place || part.stop !== stop || part.journey || part.ride || Number.isNaN(part.spot.x))
      this.move(part, stop, place);
    if (stop.shifts && place) this.moving.add(part);
    return part;
  }

  private move(part: Part, stop: Stop, place: Spot | undefined): void {
    const { spot, glide, journey, ride } = part;
    const isNew = Number.isNaN(spot.x);
    const [from, wasShown] = [part.stop, isShown(part)];
    [part.stop, part.place, part.journey, part.ride] = [stop, place, undefined, undefined];
    if (isNew || this.moving.size >= MOST_GLIDING || (from === stop && !(wasShown && place)))
      return this.settle(part);

    const end = place ?? stop.door;
    if (ride || from.direct || stop.direct) {
      const path = new Path([{ ...spot }, { ...end }]);
      part.glide = { path, began: this.clock.now, takes: HANDOVER };
    } else if (glide && from === stop && glide.path.points.length > 2) {
      glide.path = new Path([...glide.path.points.slice(0, -1), end]);
    } else {
      const path = this.ways.onward(spot, (journey ?? glide)?.path, from, stop, end, this.deck);
      part.glide = { path, began: this.clock.now, takes: showingTime(path.length) };
    }
    this.moving.add(part);
  }

  private load(job: JobState, agv: Agv, from: Stop): Part {
    const part = this.meet(job, from);
    const ride = { agv, place: this.fleet.stow(agv, part.figure.size.y) };
    Object.assign(part, { ride, place: undefined, glide: undefined, journey: undefined, carried: false });
    this.moving.add(part);
    return part;
  }

  private send(job: JobState, to: Bay, twin: Twin): Part {
    const { model, products, machineRows } = this.catalogue;
    const last = this.bays[machineRows.get(twin.history.lastMachineOf(job.id) ?? '') ?? -1];
    const product = products.get(job.product)!;
    const position = stepIndex(product, job.step);
    const before =
      position > 0 ? this.bays[this.catalogue.rowsOf(product.route[position - 1])[0]] : undefined;
    const part = this.meet(job, (last ?? before)?.cell ?? this.yards.atBack(position > 0));
    if (part.journey && part.stop === to.cell) return part;

    const path = new Path(this.ways.between(part.stop, to.cell, this.deck));
    const { transport } = product.route[position];
    const unit = MILLISECONDS[model.timeUnit];
    part.journey = {
      path,
      began: Date.parse(twin.state.at) - workedOn(job, twin.state, model) * unit,
      takes: (transport && meanOf(transport) * unit) || path.length / AGV_SPEED || 1,
    };
    Object.assign(part, {
      stop: to.cell,
      place: undefined,
      glide: undefined,
      ride: undefined,
      carried: true,
    });
    this.moving.add(part);
    return part;
  }

  private settle(part: Part): void {
    const { x, y, z, angle = 0 } = (part.place ?? part.stop.door) as Spot;
    Object.assign(part.spot, { x, y, z, angle });
    [part.glide, part.carried] = [undefined, false];
    if (!part.stop.shifts || !part.place) this.moving.delete(part);
  }
}

export function isShown({ place, glide, journey, ride }: Part): boolean {
  if (ride) return ride.place !== undefined && ride.agv.trip.vehicle.shown;
  return (place ?? glide ?? journey) !== undefined;
}

/** Moves a gliding part by as much as its place has moved since it set out for the `aim`. */
function keepUp(spot: Point, aim: Point, place: Point): void {
  for (const axis of ['x', 'y', 'z'] as const) spot[axis] += place[axis] - aim[axis];
}

/** A journey that takes longer than usual slows down near its end, and arrives only when the shop says so. */
function shareOfJourney(share: number): number {
  return share < 0.9 ? share : 1 - 0.1 * Math.exp((0.9 - share) / 0.1);
}
