import type { Model, Twin } from '@shoptwin/core';
import { catalogueOf } from '@shoptwin/core/model/catalogue.js';
import { Boards } from '@shoptwin/core/twin/board.js';
import { entryOf } from '@shoptwin/core/twin/state.js';
import { isOfRun } from '@shoptwin/core/vdevs/twin/names.js';
import { Clock } from '../clock.js';
import { colourOf, WHITE, type Spot } from '../draw/spot.js';
import type { Stage } from '../draw/stage.js';
import { Fleet } from '../fleet/fleet.js';
import { BOTTLENECK, RISK_COLOURS, SELECTED } from '../palette.js';
import type { Selection } from '../shop.js';
import type { Cast } from '../skin/cast.js';
import { Bay } from './bay.js';
import { Crew } from './crew.js';
import { layOut, type Layout } from './layout.js';
import { Markings } from './markings.js';
import type { Outlook } from './outlook.js';
import { isShown, Parts, type Part } from './parts.js';
import { Robots } from './robots.js';
import { Ways } from './ways.js';
import { Yards } from './yards.js';

/** Machines that may begin to blend between poses at one state. The rest jump, as in a large shop at high speed. */
const MOST_BLENDING = 24;
const RISKS = { warn: colourOf(RISK_COLOURS.warn), bad: colourOf(RISK_COLOURS.bad) };
const [PICKED, LIMITING] = [colourOf(SELECTED), colourOf(BOTTLENECK)];

/** What is drawn besides the state. */
export interface Emphasis {
  selected: Selection;
  outlook: Outlook | undefined;
  ground: string | undefined;
}

/** One model in one skin. */
export class Floor {
  readonly clock = new Clock();
  readonly layout: Layout;
  readonly bays: Bay[];
  readonly yards: Yards;
  readonly fleet: Fleet;
  readonly parts: Parts;
  readonly crew: Crew;
  readonly robots: Robots;
  /** The machines that signals have moved from their positions. */
  readonly roaming = new Set<Bay>();
  private areShadowsStale = false;
  private readonly markings: Markings;
  private readonly boards: Boards;
  /** What the layers were last drawn with, and the parts that were under way then. */
  private emphasis: Emphasis | undefined;
  private underWay: Part[] = [];
  private isNewState = false;

  constructor(
    readonly model: Model,
    readonly cast: Cast,
    readonly stage: Stage,
  ) {
    const layout = (this.layout = layOut(model, cast.machines, cast.conveyor, cast.rack, cast.warehouse));
    const isRun = isOfRun(model);
    const ways = new Ways(layout.obstacles);
    this.bays = model.machines.map((spec, m) => new Bay(spec, layout.cells[m], m, cast, isRun));
    this.yards = new Yards(layout, cast.pallet, isRun || model.hauls.length > 0);
    this.fleet = new Fleet(model, cast.agv, layout.roads, this.clock);
    this.parts = new Parts(model, cast, this.bays, this.yards, this.fleet, ways, this.clock);
    this.crew = new Crew(model, cast.operator, this.bays, ways, this.clock);
    this.robots = new Robots(model, cast, this.bays, this.clock);
    this.boards = new Boards(model);
    this.markings = new Markings(stage);
    const fixtures = [cast.conveyor, cast.rack, cast.warehouse];
    for (const figure of new Set([...this.bays.map(({ actor }) => actor.figure), ...fixtures]))
      figure?.standStill();
  }

  bayOf(machine: string | undefined): Bay | undefined {
    return this.bays[catalogueOf(this.model).machineRows.get(machine!) ?? -1];
  }

  /** Takes the twin's latest state. After a `jump` everything is simply where it is. */
  take(twin: Twin, now: number, manner: { jump: boolean; held: boolean }): void {
    const { clock } = this;
    const { state } = twin;
    const board = this.boards.next(state);
    const smoothly = !manner.jump;
    clock.hear(Date.parse(state.at), now, manner);
    let blending = 0;
    board.stations.forEach((station, m) => {
      const bay = this.bays[m];
      const { actor } = bay;
      bay.station = station;
      if (actor.become(station.status, clock, smoothly && blending < MOST_BLENDING)) blending++;
      const signals = station.given?.signals;
      if (signals && bay.steer(signals, smoothly)) this.letRoam(bay);
      if (!signals && !actor.needsSignals) return;
      actor.signal(
        (name) => entryOf(signals, name) ?? (name === 'progress' ? bay.progress : undefined),
        smoothly,
      );
    });
    this.fleet.take(state, manner.jump);
    this.parts.take(board, twin, manner.jump);
    this.crew.take(board.crew, manner.jump);
    this.robots.take(state);
    this.isNewState = true;
  }

  /** Whether something that cast a shadow has begun to move, since it was last asked. */
  takeStaleShadows(): boolean {
    const areStale = this.areShadowsStale;
    this.areShadowsStale = false;
    return areStale;
  }

  /** Returns whether a later frame would differ, with no new state. A changed `emphasis` must be a new object. */
  draw(now: number, emphasis: Emphasis): boolean {
    this.clock.advance(now);
    let restless = false;
    for (const bay of this.bays) if (bay.cell.shifts) restless = bay.advance(this.clock) || restless;
    restless = [this.fleet.advance(), this.parts.advance(), restless].includes(true);
    const layers = [
      () => this.drawFixtures(emphasis),
      () => this.drawState(emphasis),
      () => (restless = this.drawMotion(emphasis) || restless),
    ];
    this.stage.refill(layers, emphasis !== this.emphasis ? 0 : this.isNewState ? 1 : 2);
    [this.emphasis, this.isNewState] = [emphasis, false];
    return restless;
  }

  /** From now on it is drawn in every frame, and not with what stands still. */
  private letRoam(bay: Bay): void {
    if (this.roaming.has(bay)) return;
    this.roaming.add(bay);
    this.areShadowsStale = bay.actor.figure.stir() || this.areShadowsStale;
    this.emphasis = undefined;
  }

  private drawFixtures(emphasis: Emphasis): void {
    const { cast, markings } = this;
    markings.ground(this.layout, emphasis.ground);
    markings.roads(this.layout.roads, this.model.hauls);
    this.robots.drawRails();
    for (const { racks } of this.layout.depots) for (const rack of racks) cast.warehouse!.draw(rack);
    for (const bay of this.bays) {
      const { cell } = bay;
      if (!this.roaming.has(bay)) this.drawSurround(bay, emphasis);
      if (cell.conveyor) cast.conveyor.draw(cell.conveyor);
      if (cell.rack) cast.rack.draw(cell.rack);
    }
  }

  private drawState(emphasis: Emphasis): void {
    for (const bay of this.bays) if (!this.roaming.has(bay)) this.drawPad(bay, emphasis);
    for (const yard of this.yards.shown) {
      this.markings.yard(yard);
      yard.draw();
    }
    for (const part of this.parts.byJob.values())
      if (part.place && !this.parts.moving.has(part)) this.drawPart(part, emphasis);
    this.underWay = [...this.parts.moving];
  }

  private drawMotion(emphasis: Emphasis): boolean {
    let restless = [this.crew.draw(), this.robots.draw(), this.fleet.draw()].includes(true);
    for (const { trip } of this.fleet.byId.values()) if (trip.vehicle.shown) this.shadeAgv(trip.vehicle.spot);
    for (const { present, spot } of this.crew.people) if (present) this.markings.shade(spot, 0.9, 0.8);
    for (const bay of this.roaming) {
      this.drawSurround(bay, emphasis);
      this.drawPad(bay, emphasis);
    }
    for (const { actor, cell } of this.bays) restless = actor.draw(cell.spot, this.clock) || restless;
    for (const part of this.underWay) if (isShown(part)) this.drawPart(part, emphasis);
    return restless;
  }

  private drawSurround({ spec, cell: { body }, label }: Bay, { outlook }: Emphasis): void {
    this.markings.shade(body, 1.45 * body.width, 1.45 * body.depth);
    if (outlook?.bottleneck === spec.id) this.markings.pointAt({ ...label, y: label.y - 0.3 }, 0.7, LIMITING);
  }

  private drawPad(bay: Bay, { selected, outlook }: Emphasis): void {
    this.markings.bay(bay, outlook?.loads.get(bay.spec.id), selected.machine === bay.spec.id);
  }

  private drawPart({ job, figure, spot, tint, carried, stop }: Part, { selected, outlook }: Emphasis): void {
    const { markings, cast } = this;
    const risk = outlook?.risks.get(job.id);
    figure.draw(spot, undefined, undefined, risk ? RISKS[risk.tone] : outlook ? WHITE : tint);
    if (risk || selected.job === job.id) {
      const above = { x: spot.x, y: spot.y + figure.size.y + 0.1, z: spot.z };
      if (selected.job === job.id) markings.pointAt(above, 0.42, PICKED);
      else markings.pointAt(above, 0.24, RISKS[risk!.tone]);
    }
    if (!carried || stop.onRail) return;
    cast.agv.draw({ x: spot.x, y: 0, z: spot.z, angle: spot.angle });
    this.shadeAgv(spot);
  }

  private shadeAgv(spot: Spot): void {
    const { x, z } = this.cast.agv.size;
    this.markings.shade(spot, 1.5 * x, 1.5 * z);
  }
}
