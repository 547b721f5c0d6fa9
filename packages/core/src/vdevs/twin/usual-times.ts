import { InputError } from '../../model/input-error.js';
import { LIMITS } from '../../model/limits.js';
import type { State } from '../language/program.js';
import type { Block } from '../runtime/block.js';
import type { Engine } from '../runtime/engine.js';

/** The transitions of a trial, for each block and at the least. */
const [EACH, LEAST] = [50, 3000];

/**
 * The mean time of each busy state, by a short trial of a spare engine. A model states none, and the kanban and the
 * scene need one to show progress.
 */
export function usualTimes(spare: Engine): (block: Block, state: State) => number | undefined {
  const { blocks } = spare.assembly;
  const tallies = blocks.map(() => new Map<State, { total: number; count: number }>());
  const enteredAt = blocks.map(() => spare.time);
  const ignore = (): void => {};
  const entered = ({ index }: Block, before: State): void => {
    const { total = 0, count = 0 } = tallies[index].get(before) ?? {};
    tallies[index].set(before, { total: total + spare.time - enteredAt[index], count: count + 1 });
    enteredAt[index] = spare.time;
  };
  spare.watch({ entered, queued: ignore, committed: ignore, moved: ignore });
  // A motion can take milliseconds to plan, and the trial must stay short.
  const isPlanning = spare.world.bodies.size > 0;
  try {
    spare.advance(LIMITS.duration, Math.max(EACH * blocks.length, isPlanning ? 0 : LEAST));
  } catch (error) {
    // The real run will say so, if it gets there.
    if (!(error instanceof InputError)) throw error;
  }
  return ({ index }, state) => {
    const tally = tallies[index].get(state);
    return tally && tally.total / tally.count;
  };
}
