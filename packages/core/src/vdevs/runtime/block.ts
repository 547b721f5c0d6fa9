import { Stream } from '../../random/stream.js';
import type { Atomic, Coupled, Frame, State } from '../language/program.js';
import type { Value } from '../language/types.js';
import type { Body } from './body.js';
import type { Engine } from './engine.js';
import type { Post } from './post.js';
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

export type Placing = Omit<Node, 'body'>;

export interface Group extends Node {
  readonly model: Coupled;
  body: Body | undefined;
  readonly members: Map<string, Group | Block>;
}

/** What each step reads comes first, so that it shares a line of the cache. */
export class Block implements Node {
  /** From entering a state until its actions are done. */
  isWorking = false;
  work: Work = NO_WORK;
  state: State;
  readonly firstPort: number;
  /** Its place in the order of declaration. */
  readonly index: number;
  /** This and `engine` are set by the engine that runs it. */
  post: Post;
  readonly slots: Value[];
  /** Those that read its variables. */
  rules: BoundRule[] | undefined;

  engine: Engine;
  readonly model: Atomic;
  readonly path: string;
  readonly parent: Group;
  readonly purpose: number;
  readonly body: Body | undefined;
  readonly stream: Stream;
  /** Its time in busy states before `busySince`; how many of them it has seen through; and its calls to devices. */
  busyTime: number;
  busySince: number;
  completed: number;
  calls: number;

  constructor(model: Atomic, index: number, { path, parent, firstPort, purpose, slots }: Placing) {
    this.state = model.states[0];
    this.firstPort = firstPort;
    this.index = index;
    this.post = undefined as never;
    this.slots = slots;
    this.rules = undefined;
    this.engine = undefined as never;
    [this.model, this.path, this.parent, this.purpose, this.body] = [
      model,
      path,
      parent!,
      purpose,
      parent!.body,
    ];
    this.stream = new Stream();
    this.busyTime = this.busySince = NaN;
    this.completed = this.calls = 0;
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
