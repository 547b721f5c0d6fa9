/** What is painted on the floor, and the pointers above it. */
import type { HaulSpec } from '@shoptwin/core/model/logistics/schema.js';
import { clamp } from '@shoptwin/core/stats/clamp.js';
import { Shapes } from '../draw/shapes.js';
import { colourOf, within, type Colour, type Point, type Spot } from '../draw/spot.js';
import type { Stage } from '../draw/stage.js';
import { ROAD_WIDTH, type Roads } from '../fleet/roads.js';
import { AISLE_LINE, LOAD_COLOURS, ROAD_ARROW, ROAD_COLOUR, SELECTED, STATUS_COLOURS } from '../palette.js';
import { areaAt, type Area } from './area.js';
import type { Bay } from './bay.js';
import type { Layout } from './layout.js';
import type { Yard } from './yard.js';

/** In metres. */
const LINE = 0.07;
const LIFT = 0.004;
const SLAB_JOINT = 4;
const STOP = 2;
const ARROW = 0.6;
const ARROW_PITCH = 3;
/** On one stretch of road. */
const MOST_ARROWS = 50;
const DISC_STRIPS = 8;

const SHADE: Colour = [0, 0, 0, 0.3];
const JOINT: Colour = [0, 0, 0, 0.07];
const WALKWAY: Colour = [1, 1, 1, 0.06];
const YELLOW = colourOf(AISLE_LINE, 0.9);
const ROAD = colourOf(ROAD_COLOUR);
const ARROW_PAINT = colourOf(ROAD_ARROW);
const PICKED = colourOf(SELECTED);
const HEAT = LOAD_COLOURS.map((hex) => colourOf(hex, 0.55));
const PADS = new Map(
  Object.entries(STATUS_COLOURS).map(([status, hex]) => [
    status,
    {
      fill: colourOf(hex, status === 'down' ? 0.5 : status === 'working' || status === 'idle' ? 0.13 : 0.28),
      edge: colourOf(hex, 0.9),
    },
  ]),
);

export class Markings {
  private readonly shapes: Shapes;
  private readonly edges = new WeakMap<Area, Area[]>();

  constructor(stage: Stage) {
    this.shapes = new Shapes(stage);
  }

  /** With no colour, the host has a floor of its own. */
  ground({ ground, aisles, depots }: Layout, colour: string | undefined): void {
    const { width, depth } = ground;
    if (colour) {
      this.shapes.add(this.shapes.slab, ground, width, depth, colourOf(colour));
      const pitch = Math.max(SLAB_JOINT, width / 100, depth / 100);
      for (let x = pitch - width / 2; x < width / 2; x += pitch)
        this.fill(areaAt(ground, { x, y: 0, z: 0 }, LINE / 2, depth), JOINT);
      for (let z = pitch - depth / 2; z < depth / 2; z += pitch)
        this.fill(areaAt(ground, { x: 0, y: 0, z }, width, LINE / 2), JOINT);
    }
    for (const aisle of aisles) {
      this.fill(areaAt(aisle, { x: 0, y: 0, z: 0 }, aisle.width, aisle.depth - 0.6), WALKWAY);
      for (const side of [-1, 1])
        this.fill(
          areaAt(aisle, { x: 0, y: 0, z: side * (aisle.depth / 2 - 0.3) }, aisle.width, LINE),
          YELLOW,
        );
    }
    for (const { pad } of depots) this.fill(pad, WALKWAY);
  }

  /** A band with arrows for each road, and a box at each waypoint where AGVs load or unload. */
  roads(roads: Roads, hauls: readonly HaulSpec[]): void {
    const stops = [...new Set(hauls.flatMap(({ from, to }) => [from, to]))].map((id) => roads.spotOf(id));
    for (const stretch of roads.stretches) {
      this.fill(stretch, ROAD);
      this.disc(within(stretch, { x: 0, y: 0, z: stretch.depth / 2 }), ROAD_WIDTH, ROAD);
    }
    for (const stretch of roads.stretches) {
      const count = Math.min(MOST_ARROWS, Math.round(stretch.depth / ARROW_PITCH));
      for (let i = 0; i < count; i++) {
        const spot = within(stretch, { x: 0, y: 0, z: ((i + 0.5) / count - 0.5) * stretch.depth });
        if (stops.every(({ x, z }) => Math.hypot(x - spot.x, z - spot.z) > STOP / 2 + ARROW))
          this.arrow(spot);
      }
    }
    for (const stop of stops)
      this.outline({ ...stop, width: ROAD_WIDTH - LINE, depth: STOP }, YELLOW, 1.5 * LINE);
  }

  yard({ area }: Yard): void {
    this.outline(area, YELLOW);
  }

  /** Its edge always gives its status. Its ground does too, unless there is a forecast `load`. */
  bay({ cell: { pad }, station }: Bay, load: number | undefined, selected: boolean): void {
    const { fill, edge } = PADS.get(station!.status)!;
    this.fill(pad, load === undefined ? fill : heatOf(load));
    this.outline(pad, edge);
    if (selected)
      this.outline({ ...pad, width: pad.width + 0.4, depth: pad.depth + 0.4 }, PICKED, 2.5 * LINE);
  }

  shade({ x, z, angle }: Spot, width: number, depth: number): void {
    this.shapes.add(this.shapes.shade, { x, y: LIFT, z, angle }, width, depth, SHADE);
  }

  pointAt({ x, y, z }: Point, size: number, colour: Colour): void {
    this.shapes.add(this.shapes.pointer, { x, y, z, angle: 0 }, size, size, colour, 1.2 * size);
  }

  /** Of crossed strips, since a shape of its own would cost a draw call. */
  private disc(middle: Spot, width: number, colour: Colour): void {
    const turn = Math.PI / DISC_STRIPS;
    for (let i = 0; i < DISC_STRIPS; i++)
      this.fill(
        { ...middle, angle: middle.angle + i * turn, width, depth: width * Math.tan(turn / 2) },
        colour,
      );
  }

  private arrow(spot: Spot): void {
    const tip = within(spot, { x: 0, y: 0, z: ARROW / 2 });
    for (const side of [-1, 1]) {
      const barb = { ...tip, angle: tip.angle + (side * Math.PI) / 4 };
      this.fill(areaAt(barb, { x: 0, y: 0, z: LINE - ARROW / 2 }, 2 * LINE, ARROW), ARROW_PAINT);
    }
  }

  private fill(area: Area, colour: Colour): void {
    area.y = LIFT;
    this.shapes.add(this.shapes.paint, area, area.width, area.depth, colour);
  }

  private outline(area: Area, colour: Colour, line = LINE): void {
    if (!this.edges.has(area)) {
      const { width, depth } = area;
      const edge = (x: number, z: number, across: number, along: number): Area =>
        areaAt(area, { x, y: 0, z }, across, along);
      this.edges.set(
        area,
        [-0.5, 0.5].flatMap((side) => [
          edge(side * width, 0, line, depth - line),
          edge(0, side * depth, width + line, line),
        ]),
      );
    }
    for (const edge of this.edges.get(area)!) this.fill(edge, colour);
  }
}

function heatOf(load: number): Colour {
  const place = clamp(load, 0, 0.999) * (HEAT.length - 1);
  const [low, high] = [HEAT[Math.floor(place)], HEAT[Math.floor(place) + 1]];
  return low.map((value, channel) => value + (place % 1) * (high[channel] - value)) as unknown as Colour;
}
