import { withoutGaps } from '../../twin/state.js';
import type { Block } from './block.js';
import type { Checkpoint, SavedBlock, SavedWork } from './checkpoint-schema.js';
import type { Engine } from './engine.js';
import { NO_WORK } from './work.js';

export function save(engine: Engine): Checkpoint {
  const { time, transitions, assembly, world } = engine;
  const due = new Set(engine.due.subarray(0, engine.dueCount));
  return {
    version: 1,
    time,
    transitions,
    blocks: assembly.blocks.map((block) => saveBlock(block, due.has(block.index))),
    units: Array.from(world.bodies, ([path, { geometry }]) => [path, geometry]),
  };
}

function saveBlock(block: Block, isDue: boolean): SavedBlock {
  const { path, state, model, slots, stream, busyTime, busySince, completed, calls } = block;
  const inputs = [...model.ports].filter(([, { direction }]) => direction === 'in');
  return withoutGaps({
    path,
    state: state.at.text,
    work: block.isWorking ? saveWork(block, isDue) : undefined,
    values: [...model.variables, ...inputs.filter(([, { type }]) => type)].map(([name, { slot }]) => [
      name,
      slots[slot],
    ]),
    tokens: inputs
      .filter(([, { type }]) => !type)
      .map(([name, { index }]) => [name, block.post.counts[block.firstPort + index]]),
    queues: inputs
      .filter(([, { isPaired }]) => isPaired)
      .map(([name, { index }]) => [name, block.post.queues.all(block.firstPort + index)]),
    stream: [stream.key, stream.position],
    ...{ busyTime, busySince, completed, calls },
  });
}

function saveWork({ work, engine }: Block, isDue: boolean): SavedWork {
  if (work === NO_WORK) return { began: engine.time, duration: 0, isDue, result: null };
  const { began, duration, law, result, failure, plan, changes, call } = work;
  return withoutGaps({
    ...{ began, isDue, law, result, failure, changes },
    duration: Number.isNaN(duration) ? undefined : duration,
    plan: plan && { ...plan, args: [...plan.args] },
    call: call && { device: call.device.at.text, args: [...call.args] },
  });
}
