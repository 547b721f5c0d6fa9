import { Stream } from '../../random/stream.js';
import type { Atomic, Coupled, Frame, State } from '../language/program.js';
import type { Value } from '../language/types.js';
import type { Body } from './body.js';
import type { Engine } from './engine.js';
import type { Post } from './post.js';
import type { Queue } from './queue.js';
import type { BoundRule } from './rules.js';
import { NO_WORK, type Work } from './work.js';

/** One use of a model. */
interface Node extends Frame {
  /** Its members' names from the root down, with dots between. */
  readonly path: string;
  readonly parent: Group | undefined;
  /** All ports are numbered, each node's in a run. */
  readonly firstPort: number;
  /** Names its random numbers, by its path. */
  readonly purpose: number;
}

export interface Group extends Node {
  readonly model: Coupled;
  body: Body | undefined;
  readonly members: Map<string, Group | Block>;
}

export class Block implements Node {
  state: State;
  /** From entering a state until its actions are done. */
  isWorking = false;
  work: Work = NO_WORK;
  /** By the index of the port. */
  readonly queues: Queue[] = [];
  readonly stream = new Stream();
  /** Those that read its variables. */
  readonly rules: BoundRule[] = [];

  /** Its time in busy states before `busySince`; how many of them it has left; and its calls to devices. */
  busyTime = NaN;
  busySince = NaN;
  completed = 0;
  calls = 0;

  engine!: Engine;
  post!: Post;

  /** `index` is its place in the order of declaration. */
  constructor(
    readonly model: Atomic,
    readonly index: number,
    readonly path: string,
    readonly parent: Group,
    readonly firstPort: number,
    readonly purpose: number,
    readonly slots: Value[],
    readonly body: Body | undefined,
  ) {
    this.state = model.states[0];
  }

  busyUntil(time: number): number {
    return this.busyTime + (this.state.shows === 'busy' ? time - this.busySince : 0);
  }

  get variables(): Record<string, Value> {
    return Object.fromEntries(
      Array.from(this.model.variables, ([name, { slot }]) => [name, this.slots[slot]]),
    );
  }
}
