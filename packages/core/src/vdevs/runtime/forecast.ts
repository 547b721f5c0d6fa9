/** Runs ahead from a checkpoint, many times. */
import type { Sliced } from '../../work/slices.js';
import type { Figures } from '../summary.js';
import type { Block } from './block.js';
import type { Engine } from './engine.js';

/** Transitions between chances to pause. */
export const STRETCH = 20_000;

export function figuresOf(blocks: readonly Block[]): Figures {
  return blocks.map((block) => [block.path, numbersOf(block).map(([name]) => name)]);
}

function numbersOf({ model }: Block): [name: string, slot: number][] {
  return [...model.variables].flatMap(([name, { type, slot }]) =>
    type.kind === 'number' || type.kind === 'time' ? [[name, slot]] : [],
  );
}

/** `restart` puts the engine at the checkpoint, with the random numbers of one replication. */
export function* replicate(
  engine: Engine,
  restart: (replication: number) => void,
  horizon: number,
  first: number,
  count: number,
): Sliced<Float64Array> {
  const { blocks } = engine.assembly;
  const slots = blocks.map((block) => numbersOf(block).map(([, slot]) => slot));
  const rows: number[] = [];
  for (let replication = first; replication < first + count; replication++) {
    restart(replication);
    const before = blocks.map((block) => [block.busyUntil(engine.time), block.completed]);
    const until = engine.time + horizon;
    while (!engine.advance(until, STRETCH)) yield;
    blocks.forEach((block, b) => {
      rows.push((block.busyUntil(until) - before[b][0]) / horizon, block.completed - before[b][1]);
      for (const slot of slots[b]) rows.push(block.slots[slot] as number);
    });
    yield;
  }
  return Float64Array.from(rows);
}
