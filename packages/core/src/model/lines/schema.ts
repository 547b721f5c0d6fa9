/** Robot flow lines, as they are written. */
import type * as v from 'valibot';
import { durationSchema } from '../duration-schema.js';
import { between, described, id, list, named, object, optional, positive, whole } from '../fields.js';
import { LIMITS } from '../limits.js';
import { parts } from '../logistics/schema.js';
import { pointFields } from '../position-schema.js';

const stationCounts = list(whole(1, LIMITS.stations), 1, LIMITS.stations);

const process = object({
  id,
  time: durationSchema,
  swap: described(durationSchema, "The robot's time to change the part."),
  clean: optional(durationSchema, 0),
  changeover: optional(described(durationSchema, 'For a machine that last made another product.')),
});

const buffer = object({
  waypoint: described(id, 'Where AGVs stop for it.'),
  safetyStock: described(parts, 'With fewer raw parts, it calls for a load.'),
  load: optional(described(parts, 'Raw parts in a load. Default: what the smallest AGV carries.')),
  finishedLimit: described(parts, 'With this many finished parts, it calls for a pick-up.'),
  finishedPlaces: optional(described(parts, 'With this many, the line stops. Default: twice the limit.')),
  from: optional(described(id, 'A raw warehouse. Default: the only one.')),
  to: optional(described(id, 'A finished warehouse. Default: the only one.')),
});

export const lineSchema = object({
  id,
  position: optional(described(object(pointFields), 'Of the first station, on the rail.')),
  stations: described(list(whole(1, 2), 1, LIMITS.stations), 'The machines at each, in order.'),
  stationPitch: described(between(0, 100), 'Metres.'),
  robots: whole(1, LIMITS.stations),
  robotSpeed: described(positive, 'Metres in a time unit.'),
  robotStarts: optional(described(stationCounts, 'The station of each, from 1. Default: its first.')),
  trayTransfer: optional(durationSchema),
  liftPlaces: optional(whole(0, LIMITS.liftPlaces), 0),
  conveyorTime: optional(durationSchema),
  headRobot: optional(described(durationSchema, 'Its time to put a part on the line, or take one off.')),
  buffer: optional(buffer),
  products: list(object({ ...named, processes: list(process, 1, LIMITS.stations) }), 1, 1000),
  allocation: optional(
    described(object({ processes: stationCounts, robots: stationCounts }), 'The stations of each, in order.'),
  ),
});

export type Line = v.InferOutput<typeof lineSchema>;
export type LineProduct = Line['products'][number];
export type Process = LineProduct['processes'][number];
export type Allocation = NonNullable<Line['allocation']>;
export type LineBuffer = NonNullable<Line['buffer']>;
