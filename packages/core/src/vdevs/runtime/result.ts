import type { Value } from '../language/types.js';
import type { Geometry } from '../motion/motion.js';
import type { Block } from './block.js';
import type { LoggedCall } from './devices.js';
import type { Engine } from './engine.js';

export interface BlockResult {
  /** The share of the time that it has spent in states that show `busy`, and how many of them it has seen through. */
  utilization: number;
  completed: number;
  state: string;
  variables: Record<string, Value>;
}

export interface VdevsResult {
  /** In seconds. */
  time: number;
  /** States entered, initial ones aside. */
  transitions: number;
  /** By path, without the root's name. */
  blocks: Record<string, BlockResult>;
  /** For each coupled model with a geometry or physics. */
  units: Record<string, Geometry>;
  /** The calls to real devices, to `replay`. */
  log: LoggedCall[];
}

export function blockResult(block: Block, time: number): BlockResult {
  const { completed, state, variables } = block;
  return {
    utilization: time > 0 ? block.busyUntil(time) / time : 0,
    completed,
    state: state.at.text,
    variables,
  };
}

export function resultOf({ time, transitions, assembly, world, devices }: Engine): VdevsResult {
  return {
    time,
    transitions,
    blocks: Object.fromEntries(assembly.blocks.map((block) => [block.path, blockResult(block, time)])),
    units: Object.fromEntries(
      Array.from(world.bodies.values(), (body) => [body.path, body.geometryAt(time)]),
    ),
    log: devices.log,
  };
}
