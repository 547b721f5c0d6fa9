import type { Port, State } from '../language/program.js';
import type { Value } from '../language/types.js';
import type { Block } from './block.js';
import type { Body } from './body.js';

/** Is told what a run does, as it happens. */
export interface Observer {
  /** The block is in its new state, and its slots hold what it has `taken`. Its work has yet to start. */
  entered(block: Block, before: State, taken: readonly Port[]): void;
  queued(sender: Block, receiver: Block, input: Port, value: Value): void;
  /** Its state's actions are done. */
  committed(block: Block): void;
  moved(body: Body): void;
}
