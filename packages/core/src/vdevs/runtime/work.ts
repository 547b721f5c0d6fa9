/** Starts what a state does, and says how long it takes and what comes of it. */
import type { Duration } from '../../model/duration-schema.js';
import { LIMITS } from '../../model/limits.js';
import { shown } from '../../model/wording.js';
import { Flaw, type Spot } from '../language/diagnostics.js';
import { atSpot } from '../language/laws.js';
import { MOTIONS } from '../language/motions.js';
import type { Activity, Device, Routine } from '../language/program.js';
import { conforms, nameOf, type Value } from '../language/types.js';
import { bodyOf } from '../language/unit-terms.js';
import type { Geometry, Motion } from '../motion/motion.js';
import { timedOut } from '../devices/timeout.js';
import type { Block } from './block.js';

export interface Work {
  began: number;
  /** NaN while a device has yet to answer. */
  duration: number;
  /** What it was drawn from, so that a forecast can draw what remains afresh. */
  law: Duration | undefined;
  result: Value;
  /** Why it ends in failure, if it does. */
  failure: string | undefined;
  /** How it moves its unit, what that was planned from, and what it has changed when it ends. */
  motion: Motion | undefined;
  plan: Plan | undefined;
  changes: Partial<Geometry> | undefined;
  /** The device that it is a call to, real or simulated. */
  call: { device: Device; args: readonly Value[] } | undefined;
}

export interface Plan {
  name: string;
  args: readonly Value[];
  from: Geometry;
}

/** Every key is there from the start, so that all have one shape. */
export function workOf(began: number, duration: number): Work {
  return {
    began,
    duration,
    law: undefined,
    result: null,
    failure: undefined,
    motion: undefined,
    plan: undefined,
    changes: undefined,
    call: undefined,
  };
}

export const NO_WORK: Readonly<Work> = workOf(NaN, NaN);

export function start(activity: Activity, block: Block, depth = 0): Work {
  const { time } = block.engine;
  if (typeof activity === 'number') {
    if (activity >= 0 && activity <= LIMITS.duration) return workOf(time, activity);
    throw new Flaw(block.state.at, `it cannot last ${activity} s.`);
  }
  if (activity.kind === 'law') {
    const work = workOf(time, activity.distribution.sample(block.stream));
    work.law = activity.duration;
    return work;
  }
  if (activity.kind === 'motion') return moving(activity, block);
  const args = activity.isChecked
    ? (activity.args as Value[])
    : argumentsFor(activity.routine, activity.args, block.state.at);
  if (activity.kind === 'function')
    return start(activity.routine.code({ slots: args, body: undefined }) as Activity, block, depth);
  const call = { device: activity.routine, args };
  return depth === 0 && block.engine.devices.isReal(call.device)
    ? { ...workOf(time, NaN), call }
    : standIn(call, block);
}

/** What a simulated device does. */
export function standIn(call: NonNullable<Work['call']>, block: Block): Work {
  const frame = { slots: call.args as Value[], body: block.body };
  const work = start(call.device.code(frame) as Activity, block, 1);
  work.call = call;
  work.result = call.device.giving(frame);
  return withTimeout(work);
}

export function withTimeout(work: Work): Work {
  const timeout = work.call?.device.timeout ?? Infinity;
  return work.duration > timeout ? { ...work, duration: timeout, failure: timedOut(timeout) } : work;
}

/** A block passes what it has, and a routine takes what it needs of that. */
function argumentsFor({ parameters, at: name }: Routine, args: readonly Value[], at: Spot): Value[] {
  for (let p = 0; p < parameters.length; p++) {
    const { type } = parameters[p];
    if (type.kind !== 'Activity' && !conforms(args[p], type))
      throw new Flaw(
        at,
        `${shown(name.text)} takes ${nameOf(type)} as argument ${p + 1}, but got ${shown(args[p] ?? 'nothing')}.`,
      );
  }
  return args.slice(0, parameters.length);
}

function moving({ name, args, at }: Extract<Activity, { kind: 'motion' }>, block: Block): Work {
  const { time, world } = block.engine;
  const body = bodyOf(block, at);
  const plan = { name, args, from: body.geometry };
  const motion = atSpot(at, () => planned(plan, block));
  const parent = (): string => (args.length > 0 ? world.resolve(args[0] as string, block) : '');
  const changes = motion?.at(motion.duration) ?? atSpot(at, () => world.reparented(body, parent(), time));
  const rival = body.blocks.find(
    (other) =>
      other !== block &&
      other.isWorking &&
      Object.keys(changes).some((key) => other.work.changes && key in other.work.changes),
  );
  if (rival)
    throw new Flaw(
      at,
      `${shown(rival.path)} is moving ${shown(body.path)} already. Let one motion end before the next starts.`,
    );
  return { ...workOf(time, motion?.duration ?? 0), motion, plan, changes };
}

export function planned({ name, args, from }: Plan, { body }: Block): Motion | undefined {
  return MOTIONS.get(name)?.plan?.(from, body!.physics, ...(args as never[]));
}
