/** Puts an engine at the start of its model, or at a checkpoint. */
import { distributionOf } from '../../model/duration.js';
import { refuse } from '../../model/input-error.js';
import { shown, suggestion } from '../../model/wording.js';
import { Remainder } from '../../random/remainder.js';
import type { Device, Port } from '../language/program.js';
import { conforms, nameOf, type Type, type Value } from '../language/types.js';
import type { Block } from './block.js';
import type { Checkpoint, SavedBlock, SavedWork } from './checkpoint-schema.js';
import type { Engine } from './engine.js';
import { NO_WORK, planned, standIn, withTimeout, workOf, type Work } from './work.js';

/** The random numbers of one run. */
export interface Luck {
  seed: number;
  replication: number;
}

/** For an engine that has not run. */
export function startAfresh(engine: Engine, { seed, replication }: Luck): void {
  engine.reset(0, 0, (block) => {
    block.stream.open(seed, replication, block.purpose);
    block.busyTime = block.busySince = 0;
    engine.begin(block);
  });
}

/**
 * With no `luck` the run goes on exactly as it would have. With it, what remains of each drawn duration is drawn
 * again, as a forecast must not know how long that will be.
 */
export function restore(
  engine: Engine,
  checkpoint: Checkpoint,
  devices: ReadonlyMap<string, Device>,
  luck?: Luck,
): void {
  const { time, transitions, blocks, units } = checkpoint;
  const { world, assembly } = engine;
  const saved = new Map(blocks.map((block) => [block.path, block]));
  if (saved.size > assembly.blocks.length) misfit('blocks', 'it has more blocks than the model.');
  for (const [path, geometry] of units) {
    const body = world.bodies.get(path) ?? misfit('units', `${shown(path)} is not a unit of the model.`);
    if (geometry.parent && !world.has(geometry.parent))
      misfit('units', `${shown(geometry.parent)} is not a unit of the model.`);
    body.geometry = geometry;
  }
  for (const body of world.bodies.values()) world.requireNoLoop(body, body.geometry.parent);
  engine.reset(time, transitions, (block) => {
    const own = saved.get(block.path) ?? misfit('blocks', `it does not have ${shown(block.path)}.`);
    restoreBlock(block, own);
    if (luck) block.stream.open(luck.seed, luck.replication, block.purpose);
    block.isWorking = own.work !== undefined;
    block.work = own.work ? workFrom(own.work, block, devices, luck !== undefined) : NO_WORK;
    if (own.work?.isDue) engine.due[engine.dueCount++] = block.index;
    else if (own.work) engine.agenda.add(block.index, Math.max(time, block.work.began + block.work.duration));
  });
}

function misfit(place: string, message: string): never {
  refuse('checkpoint', place, `${message} A checkpoint fits the model that it was taken from.`);
}

function restoreBlock(block: Block, saved: SavedBlock): void {
  const { path, model, post, firstPort } = block;
  const find = <Thing>(
    things: ReadonlyMap<string, Thing>,
    name: string,
    is: (thing: Thing) => unknown = Boolean,
  ): Thing =>
    things.has(name) && is(things.get(name)!)
      ? things.get(name)!
      : misfit(path, `the block has no such ${shown(name)}. ${suggestion(name, [...things.keys()])}`);
  const checked = (value: Value, type: Type, name: string): Value =>
    conforms(value, type)
      ? value
      : misfit(path, `expected ${nameOf(type)} for ${shown(name)}, but found ${shown(value)}.`);
  const input = (name: string, is: (port: Port) => unknown): Port =>
    find(model.ports, name, (port) => port.direction === 'in' && is(port));

  block.state = find(new Map(model.states.map((state) => [state.at.text, state])), saved.state);
  for (const [name, value] of saved.values) {
    const { slot, type } = model.variables.get(name) ?? input(name, ({ type }) => type);
    block.slots[slot] = checked(value, type!, name);
  }
  for (const [name, tokens] of saved.tokens)
    post.counts[firstPort + input(name, ({ type }) => !type).index] = tokens;
  for (const [name, items] of saved.queues) {
    const { index, type } = input(name, ({ isPaired }) => isPaired);
    post.queues.set(
      firstPort + index,
      items.map((item) => checked(item, type!, name)),
    );
    post.counts[firstPort + index] = items.length;
  }
  block.stream.seek(...saved.stream);
  ({
    busyTime: block.busyTime,
    busySince: block.busySince,
    completed: block.completed,
    calls: block.calls,
  } = saved);
}

function workFrom(
  saved: SavedWork,
  block: Block,
  devices: ReadonlyMap<string, Device>,
  isRedrawn: boolean,
): Work {
  const { began, duration, law, result, failure, plan, changes } = saved;
  const spent = block.engine.time - began;
  const device =
    saved.call &&
    (devices.get(saved.call.device) ?? misfit(block.path, `${shown(saved.call.device)} is not a device.`));
  const call = device && { device, args: saved.call!.args };
  if ((changes ?? plan) && !block.body) misfit(block.path, 'the block has no unit to move.');
  let work: Work = {
    ...workOf(began, duration ?? spent),
    law,
    result,
    failure,
    plan,
    changes,
    call,
    motion: plan && planned(plan, block),
  };

  // A command is never sent twice. Its stand-in takes over, unless the device is real again.
  const wasOpen = duration === undefined && call;
  if (wasOpen && block.engine.devices.isReal(call.device))
    return { ...work, failure: 'the run was stopped before it answered' };
  if (wasOpen) work = { ...standIn(call, block), began };
  if (!work.law || saved.isDue || !(isRedrawn || wasOpen)) return work;
  const left = new Remainder(distributionOf(work.law), spent).sample(block.stream);
  return withTimeout({ ...work, duration: spent + left, failure: undefined });
}
