import { forward } from '../motion/arm/arm.js';
import { inverse, isReachable } from '../motion/arm/inverse.js';
import { atan2, cos, sin } from '../motion/maths.js';
import type { Physics, Point, Pose } from '../motion/motion.js';
import { compose, distance, relativeTo } from '../motion/pose.js';
import type { Block } from '../runtime/block.js';
import { Flaw, type Spot } from './diagnostics.js';
import { convert } from './expressions.js';
import { MOTIONS } from './motions.js';
import { amount, bounded, finite } from './operators.js';
import type { Activity, Frame } from './program.js';
import type { Term } from './scope.js';
import {
  ACTIVITY,
  ANY,
  BOOLEAN,
  fit,
  listOf,
  NUMBER,
  NUMBERS,
  POINT,
  POSE,
  TEXT,
  TIME,
  type Type,
  type Value,
} from './types.js';
import { bodyOf } from './unit-terms.js';

export interface BuiltIn {
  parameters: Record<string, Type>;
  /** A function may also put checked terms in the place of those that it is given. */
  result: Type | ((terms: Term[], at: Spot) => Type);
  /** With neither, it is pure. */
  needs?: 'unit' | 'work';
  run(args: never[], at: Spot, frame: Frame): unknown;
}

const LIST = listOf(ANY);

/** All numbers, or all times. */
function alike(terms: Term[], at: Spot): Type {
  const type = terms.some((term) => term.type.kind === 'time') ? TIME : amount(terms[0], at).type;
  terms.forEach((term, t) => (terms[t] = convert(term, type, at)));
  return type;
}

function appended(terms: Term[], at: Spot): Type {
  const [{ type }, item] = terms;
  if (type.kind === 'list' && fit(item.type, type.item) !== 'yes') terms[1] = convert(item, type.item, at);
  return type;
}

const numeric = (of: (x: number) => number): BuiltIn => ({
  parameters: { x: NUMBER },
  result: NUMBER,
  run: ([x], at) => finite(of(x) + 0, at),
});
const physicsOf = (frame: Frame, at: Spot): Physics => bodyOf(frame, at).physics;

function lengthOf([value]: Value[], at: Spot): number {
  if (typeof value === 'string' || Array.isArray(value)) return value.length;
  throw new Flaw(at, 'only a list or a text has a length.');
}

function sample([activity]: Activity[], at: Spot, frame: Frame): number {
  if (typeof activity === 'number') return activity;
  if (activity.kind === 'law') return activity.distribution.sample((frame as Block).stream);
  throw new Flaw(at, 'only a time or a distribution can be sampled.');
}

export const BUILT_INS = new Map<string, BuiltIn>([
  ...Object.entries<BuiltIn>({
    min: { parameters: { a: ANY, b: ANY }, result: alike, run: ([a, b]) => Math.min(a, b) },
    max: { parameters: { a: ANY, b: ANY }, result: alike, run: ([a, b]) => Math.max(a, b) },
    abs: { parameters: { x: ANY }, result: alike, run: ([x]) => Math.abs(x) },
    floor: numeric(Math.floor),
    ceil: numeric(Math.ceil),
    round: numeric(Math.round),
    sqrt: numeric(Math.sqrt),
    sin: numeric(sin),
    cos: numeric(cos),
    atan2: { parameters: { y: NUMBER, x: NUMBER }, result: NUMBER, run: ([y, x]) => atan2(y, x) },

    length: { parameters: { of: ANY }, result: NUMBER, run: lengthOf },
    append: {
      parameters: { list: LIST, item: ANY },
      result: appended,
      run: ([list, item]: Value[][], at) => bounded([...list, item], at),
    },
    rest: {
      parameters: { list: LIST },
      result: ([list]) => list.type,
      run: ([list]: Value[][]) => list.slice(1),
    },
    reversed: {
      parameters: { list: LIST },
      result: ([list]) => list.type,
      run: ([list]: Value[][]) => list.toReversed(),
    },
    text: { parameters: { of: NUMBER }, result: TEXT, run: ([x]) => String(x) },

    random: {
      parameters: {},
      result: NUMBER,
      needs: 'work',
      run: (_, __, frame) => (frame as Block).stream.uniform(),
    },
    sample: { parameters: { of: ACTIVITY }, result: TIME, needs: 'work', run: sample },

    distance: {
      parameters: { a: POINT, b: POINT },
      result: NUMBER,
      run: ([a, b]: Point[]) => distance(a, b),
    },
    compose: {
      parameters: { parent: POSE, local: POSE },
      result: POSE,
      run: ([a, b]: Pose[]) => compose(a, b),
    },
    relativeTo: {
      parameters: { parent: POSE, world: POSE },
      result: POSE,
      run: ([a, b]: Pose[]) => relativeTo(a, b),
    },
    poseOf: {
      parameters: { unit: TEXT },
      result: POSE,
      needs: 'work',
      run: ([name], _, frame) => (frame as Block).engine.world.poseOf(name, frame as Block),
    },
    forward: {
      parameters: { joints: NUMBERS },
      result: POSE,
      needs: 'unit',
      run: ([joints], at, frame) => forward(physicsOf(frame, at), joints),
    },
    inverse: {
      parameters: { pose: POSE, near: NUMBERS },
      result: NUMBERS,
      needs: 'unit',
      run: ([pose, near], at, frame) => inverse(physicsOf(frame, at), pose, near),
    },
    isReachable: {
      parameters: { pose: POSE },
      result: BOOLEAN,
      needs: 'unit',
      run: ([pose], at, frame) => isReachable(physicsOf(frame, at), pose),
    },
  }),
  ...Array.from(MOTIONS, ([name, { parameters }]): [string, BuiltIn] => [
    name,
    { parameters, result: ACTIVITY, run: (args, at): Activity => ({ kind: 'motion', name, args, at }) },
  ]),
]);
