/** Robot flow lines, as they are written. */
import type * as v from 'valibot';
import { durationSchema } from '../duration-schema.js';
import { between, described, id, list, object, optional, positive, text, whole } from '../fields.js';
import { LIMITS } from '../limits.js';

const runs = list(whole(1, LIMITS.stations), 1, LIMITS.stations);

const process = object({
  id,
  time: durationSchema,
  swap: described(durationSchema, "The robot's time to change the part."),
  clean: optional(durationSchema, 0),
});

export const lineSchema = object({
  id,
  stations: described(list(whole(1, 2), 1, LIMITS.stations), 'The machines at each, in order.'),
  stationPitch: described(between(0, 100), 'Metres.'),
  robots: whole(1, LIMITS.stations),
  robotSpeed: described(positive, 'Metres in a time unit.'),
  trayTransfer: optional(durationSchema),
  liftPlaces: optional(whole(0, 1000), 0),
  conveyorTime: optional(durationSchema),
  products: list(object({ id, name: optional(text), processes: list(process, 1, LIMITS.stations) }), 1, 1000),
  allocation: optional(
    described(object({ processes: runs, robots: runs }), 'The stations of each, in order.'),
  ),
});

export type Line = v.InferOutput<typeof lineSchema>;
export type Process = Line['products'][number]['processes'][number];
export type Allocation = NonNullable<Line['allocation']>;
