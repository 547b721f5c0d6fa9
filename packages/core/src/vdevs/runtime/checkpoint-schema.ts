/** A run between two steps, as plain data that JSON keeps whole. */
import * as v from 'valibot';
import { durationSchema } from '../../model/duration-schema.js';
import {
  finite,
  flag,
  list,
  nonNegative,
  object,
  optional,
  text,
  version,
  whole,
} from '../../model/fields.js';
import type { Value } from '../language/types.js';
import { VDEVS_LIMITS } from '../limits.js';

const value = v.any() as v.GenericSchema<Value>;
const values = v.array(value);
/** Lists of pairs, as a record would drop a name such as "constructor". */
const named = <Item extends v.GenericSchema>(item: Item): v.GenericSchema<[string, v.InferOutput<Item>][]> =>
  v.array(v.tuple([text, item])) as never;
const count = whole(0, Number.MAX_SAFE_INTEGER);

const pose = object({ x: finite, y: finite, z: finite, rx: finite, ry: finite, rz: finite });
const geometry = object({ model: text, pose, joints: v.array(finite), parent: text });

const work = object({
  began: nonNegative,
  /** With none, a device had yet to answer. */
  duration: optional(nonNegative),
  /** Whether it ends at the very next step. */
  isDue: optional(flag),
  law: optional(durationSchema),
  result: value,
  failure: optional(text),
  plan: optional(object({ name: text, args: values, from: geometry })),
  changes: v.optional(v.partial(geometry)),
  call: optional(object({ device: text, args: values })),
});

const block = object({
  path: text,
  state: text,
  work: optional(work),
  /** Its variables, and what it last took from each data input. */
  values: named(value),
  tokens: named(count),
  queues: named(values),
  stream: v.tuple([count, count]),
  busyTime: nonNegative,
  busySince: nonNegative,
  completed: count,
  calls: count,
});

export const checkpointSchema = object({
  version,
  time: nonNegative,
  transitions: count,
  blocks: list(block, 0, VDEVS_LIMITS.blocks),
  units: named(geometry),
});

export type Checkpoint = v.InferOutput<typeof checkpointSchema>;
export type SavedBlock = Checkpoint['blocks'][number];
export type SavedWork = NonNullable<SavedBlock['work']>;
