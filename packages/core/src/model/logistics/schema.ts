/** Orders, warehouses, and the AGVs that carry parts on one-way paths. */
import type * as v from 'valibot';
import { durationSchema } from '../duration-schema.js';
import {
  between,
  described,
  id,
  instant,
  named,
  object,
  oneOf,
  optional,
  optionalList,
  positive,
  priority,
  quantity,
  whole,
} from '../fields.js';
import { LIMITS } from '../limits.js';
import { pointFields, positionSchema } from '../position-schema.js';

export const AGV_RULES = ['fifo', 'nearest', 'urgent'] as const;
/** Metres. */
export const USUAL_GAP = 2;

export const parts = whole(1, LIMITS.load);

const order = object({
  ...named,
  product: id,
  quantity: described(quantity, 'The parts to make.'),
  priority: optional(described(priority, 'Higher goes first.'), 0),
  released: optional(described(instant, 'No part of it starts sooner.')),
  due: optional(instant),
  line: optional(described(id, 'Default: every line that can make the product.')),
});

const bench = object({ time: durationSchema, servers: optional(whole(1, 1000), 1) });

const warehouse = object({
  ...named,
  holds: oneOf(['raw', 'finished']),
  waypoint: described(id, 'Where AGVs stop for it.'),
  position: optional(positionSchema),
  inspection: optional(described(bench, 'Of each finished part.')),
  packing: optional(bench),
});

const path = object({
  from: id,
  to: id,
  length: optional(described(positive, 'Metres. Default: the straight distance.')),
});

const agv = object({
  ...named,
  capacity: parts,
  speed: described(positive, 'Metres in a time unit.'),
  start: described(id, 'A waypoint.'),
  transfer: optional(described(durationSchema, 'The time to load, and to unload.'), 0),
});

const fleet = object({
  dispatch: optional(described(oneOf(AGV_RULES), 'Which call is answered first.'), 'fifo'),
  gap: optional(described(between(0, 100), 'Metres from one AGV to the next behind it.'), USUAL_GAP),
});

const haul = object({
  id,
  from: id,
  to: id,
  lot: described(parts, 'The jobs for which an AGV is called.'),
  safetyStock: optional(described(parts, 'With fewer in the queue of a first step, a lot is released.')),
  places: optional(described(parts, 'With this many waiting, the machine before it stops.')),
});

export const logisticsFields = {
  orders: optionalList(order, LIMITS.orders),
  warehouses: optionalList(warehouse, LIMITS.lines),
  waypoints: optionalList(object({ id, ...pointFields }), LIMITS.waypoints),
  paths: optionalList(path, LIMITS.paths),
  agvs: optionalList(agv, LIMITS.agvs),
  fleet: optional(fleet),
  hauls: optionalList(haul, 2 * LIMITS.lines),
};

export type Order = v.InferOutput<typeof order>;
export type Warehouse = v.InferOutput<typeof warehouse>;
export type AgvSpec = v.InferOutput<typeof agv>;
export type HaulSpec = v.InferOutput<typeof haul>;
