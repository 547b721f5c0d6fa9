/**
 * Runs an assembly. Each step:
 *
 * 1. commits every completion that is due, in the order of declaration, which also delivers its messages in that order;
 * 2. checks the rules that read what may have changed;
 * 3. lets each block that is awake and not working take the first of its transitions that is enabled.
 *
 * The clock moves on when a step leaves nothing due and no block awake. Steps of no time never touch the event list.
 */
import { min } from 'd3-array';
import { Agenda } from '../../kernel/agenda.js';
import { Flaw } from '../language/diagnostics.js';
import type { Activity, Code, Port, State } from '../language/program.js';
import { VDEVS_LIMITS } from '../limits.js';
import type { Geometry } from '../motion/motion.js';
import type { Block, Group } from './block.js';
import type { Body } from './body.js';
import type { Assembly } from './build.js';
import { Devices } from './devices.js';
import { deviceFailure, loopError, requireNoStall, runError } from './errors.js';
import type { Observer } from './observer.js';
import { Post } from './post.js';
import type { BoundRule } from './rules.js';
import { NO_WORK, start } from './work.js';
import type { World } from './world.js';

const NOTHING: readonly Port[] = [];

const lowestBit = (bits: number): number => 31 - Math.clz32(bits & ((0 - bits) | 0));

export class Engine {
  time = NaN;
  /** States entered, initial ones aside. */
  transitions = NaN;
  observer: Observer | undefined = undefined;
  readonly post: Post;
  readonly world: World;
  readonly devices: Devices = new Devices(this);
  readonly agenda: Agenda;
  /** The blocks whose work ends at the next step, in order. */
  readonly due: Int32Array;
  dueCount = 0;

  private readonly blocks: readonly Block[];
  private readonly unchecked = new Set<BoundRule>();
  /** What is being done, for an error to name. */
  private current: Block | Group;
  /** At this instant: the steps so far, and the transitions before it. */
  private steps = 0;
  private transitionsBefore = NaN;

  constructor(readonly assembly: Assembly) {
    ({ blocks: this.blocks, world: this.world, root: this.current } = assembly);
    this.post = new Post(assembly);
    this.agenda = new Agenda(this.blocks.length);
    this.due = new Int32Array(this.blocks.length);
    for (const block of this.blocks) [block.engine, block.post] = [this, this.post];
  }

  /** Whether nothing more can happen, unless a device replies. */
  get isAtRest(): boolean {
    return this.dueCount === 0 && !this.post.isAnyAwake && this.agenda.size === 0;
  }

  get nextEnd(): number {
    return (
      min(this.blocks, ({ isWorking, work }) => (isWorking ? work.began + work.duration : NaN)) ?? Infinity
    );
  }

  watch(observer: Observer): void {
    this.observer = this.post.observer = observer;
  }

  /** Empties the event list. `place` then puts each block in its state, in order. */
  reset(time: number, transitions: number, place: (block: Block) => void): void {
    [this.time, this.transitions, this.transitionsBefore] = [time, transitions, transitions];
    this.dueCount = this.steps = 0;
    this.agenda.reset(time);
    this.naming(() => {
      for (const block of this.blocks) {
        this.post.wake(block.index);
        place((this.current = block));
      }
      for (const rule of this.assembly.rules) this.unchecked.add(rule);
      this.checkRules();
    });
  }

  /** Runs up to and including `until`, or for about `budget` transitions, or until a device holds it. Returns whether it got there. */
  advance(until: number, budget: number): boolean {
    this.agenda.resume();
    return this.naming(() => {
      const last = this.transitions + budget;
      for (let steps = 0; steps < budget && this.transitions < last && this.devices.holding === 0; steps++)
        if (!this.step(until)) return true;
      return false;
    });
  }

  /** Starts the work of the state that a block is in. */
  begin(block: Block): void {
    const { activity, act } = block.state;
    if (activity !== undefined) return this.beginActivity(block, activity);
    if (block.work !== NO_WORK) block.work = NO_WORK;
    if (act === undefined && this.observer === undefined) return this.post.wake(block.index);
    block.isWorking = true;
    this.due[this.dueCount++] = block.index;
  }

  private beginActivity(block: Block, activity: Code<Activity>): void {
    const { duration } = (block.work = start(activity(block), block));
    const end = this.time + duration;
    block.isWorking = true;
    if (end === this.time) this.due[this.dueCount++] = block.index;
    else if (duration > 0) this.agenda.add(block.index, end);
    else this.devices.call(block);
  }

  move(body: Body, changes: Partial<Geometry>): void {
    body.geometry = { ...body.geometry, ...changes };
    for (const { index } of body.blocks) this.post.wake(index);
    for (const rule of body.rules) this.unchecked.add(rule);
    this.observer?.moved(body);
  }

  /** Returns whether there was anything to do by `until`. */
  private step(until: number): boolean {
    const { post } = this;
    if (this.dueCount === 0 && !post.isAnyAwake && !this.nextInstant(until)) return false;
    if (
      ++this.steps > VDEVS_LIMITS.steps ||
      this.transitions - this.transitionsBefore > VDEVS_LIMITS.transitions
    )
      this.failLoop();
    this.commitAll();
    post.deliverHeld();
    if (this.unchecked.size > 0) this.checkRules();
    const { awakeWords } = post;
    post.isAnyAwake = false;
    for (let group = 0; group < awakeWords.length; group++) {
      let words = awakeWords[group];
      for (awakeWords[group] = 0; words !== 0; words ^= 1 << lowestBit(words))
        this.chooseAll((group << 5) | lowestBit(words));
    }
    return true;
  }

  private commitAll(): void {
    const { due, blocks, dueCount } = this;
    for (let i = 0; i < dueCount; i++) this.commit(blocks[due[i]]);
    this.dueCount = 0;
  }

  /** For the blocks that are awake in one word. */
  private chooseAll(word: number): void {
    const { blocks } = this;
    const { awake } = this.post;
    let bits = awake[word];
    awake[word] = 0;
    while (bits !== 0) {
      const bit = lowestBit(bits);
      bits ^= 1 << bit;
      this.choose(blocks[(word << 5) | bit]);
    }
  }

  private nextInstant(until: number): boolean {
    const { agenda } = this;
    if (agenda.size === 0 && this.devices.waiting === 0) requireNoStall(this);
    this.dueCount = agenda.takeInstant(until, this.due);
    if (agenda.now > this.time)
      [this.time, this.steps, this.transitionsBefore] = [agenda.now, 0, this.transitions];
    return this.dueCount > 0;
  }

  private commit(block: Block): void {
    const { work, state } = block;
    this.current = block;
    block.isWorking = false;
    this.post.wake(block.index);
    if (work !== NO_WORK) {
      if (work.failure !== undefined) return void (state.failed ?? deviceFailure(block));
      if (work.changes !== undefined) this.move(block.body!, work.changes);
    }
    if (state.act !== undefined) state.act(block);
    if (block.rules !== undefined) for (const rule of block.rules) this.unchecked.add(rule);
    this.observer?.committed(block);
  }

  private choose(block: Block): void {
    if (block.isWorking) return;
    this.current = block;
    if (block.work.failure !== undefined) return this.enter(block, block.state.failed!, NOTHING);
    const { counts } = this.post;
    const { firstPort } = block;
    const { transitions } = block.state;
    next: for (let t = 0; t < transitions.length; t++) {
      const { needs, queues, guard, target } = transitions[t];
      for (let n = 0; n < needs.length; n++) if (counts[firstPort + needs[n]] === 0) continue next;
      if (guard !== undefined && !guard(block)) continue;
      for (let n = 0; n < needs.length; n++) counts[firstPort + needs[n]]--;
      for (let q = 0; q < queues.length; q++)
        block.slots[queues[q].slot] = this.post.queues.take(firstPort + queues[q].index);
      return this.enter(block, target, queues);
    }
  }

  private enter(block: Block, state: State, taken: readonly Port[]): void {
    const before = block.state;
    if (before.shows === 'busy') {
      block.busyTime += this.time - block.busySince;
      if (block.work.failure === undefined) block.completed++;
    }
    if (state.shows === 'busy') block.busySince = this.time;
    block.state = state;
    this.transitions++;
    this.observer?.entered(block, before, taken);
    this.begin(block);
  }

  private checkRules(): void {
    for (const rule of this.unchecked) {
      this.current = rule.owner;
      rule.check();
    }
    this.unchecked.clear();
  }

  /** Takes some more steps, to see which blocks are in the loop. */
  private failLoop(): never {
    const looping = new Set<Block>();
    const ignore = (): void => {};
    this.watch({
      entered: (block) => void looping.add(block),
      queued: ignore,
      committed: ignore,
      moved: ignore,
    });
    [this.steps, this.transitionsBefore] = [0, this.transitions];
    while (this.steps < 1000 && this.transitions < this.transitionsBefore + 1e6 && this.step(this.time));
    throw loopError(this, [...looping]);
  }

  private naming<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw error instanceof Flaw ? runError(error, this.time, this.current) : error;
    }
  }
}
