/**
 * Tells what a run does as the events of a shop. A part is a record with an `id`: it is followed through queues, and
 * through each block that sends on a record with the same `id`. A busy state with no part is a task of its own.
 */
import { toInstant } from '../../model/time.js';
import type { TwinEvent } from '../../twin/events.js';
import type { Port, State } from '../language/program.js';
import { isRecord, type Value } from '../language/types.js';
import type { Block } from '../runtime/block.js';
import type { Engine } from '../runtime/engine.js';
import type { Observer } from '../runtime/observer.js';
import { Signals } from './signals.js';
import { BETWEEN, PART, stepOf, TASK, type Station } from './stations.js';

interface Job {
  readonly id: string;
  /** A part's `id`. */
  readonly key: Value | undefined;
  /** The queues and blocks that have it. */
  holders: number;
  /** Where the twin has it; undefined between machines. */
  place?: { block: Block; step: string; machine: string; isStarted: boolean };
}

interface Hands {
  machine: string | undefined;
  /** The parts that it has taken, the latest last; and those of them that its actions have just sent on. */
  parts: Job[];
  sent: Set<Job>;
  running?: Job;
}

const keyOf = (value: Value): Value | undefined => (isRecord(value) ? value.id : undefined);

export class Narrator implements Observer {
  /** The parts that have left. */
  output = 0;
  readonly signals: Signals;
  private events: TwinEvent[] = [];
  private readonly hands: Hands[];
  /** The job of each item of a queue, by its port. */
  private readonly queues = new Map<number, (Job | undefined)[]>();
  private readonly counts = { [PART]: 0, [TASK]: 0 };
  private readonly down = new Map<string, number>();

  /** `origin` is the instant of the model's time 0, in milliseconds since 1970. */
  constructor(
    private readonly engine: Engine,
    stations: readonly Station[],
    private readonly origin: number,
  ) {
    const { blocks } = engine.assembly;
    this.hands = blocks.map(() => ({ machine: undefined, parts: [], sent: new Set() }));
    for (const { id, blocks } of stations) for (const { index } of blocks) this.hands[index].machine = id;
    this.signals = new Signals(engine, stations, (machine, values) =>
      this.tell({ type: 'signals', machine, values }),
    );
    for (const block of blocks) {
      for (const port of block.model.ports.values())
        for (const value of block.post.queues.all(block.firstPort + port.index)) {
          this.queued(block, block, port, value);
          this.committed(block);
        }
      this.show(block);
    }
    engine.watch(this);
  }

  /** What has happened since the last call, where everything now is, and a `tick`. */
  takeEvents(): TwinEvent[] {
    this.signals.update();
    this.tell({ type: 'tick' });
    return this.events.splice(0);
  }

  entered(block: Block, before: State, taken: readonly Port[]): void {
    const hands = this.hands[block.index];
    if (hands.running) this.lift(hands.running);
    if (before.shows === 'down') this.countDown(hands.machine!, -1);
    if (taken.length > 0) this.dropUnkept(block);
    for (const { index } of taken)
      hands.parts.push(...[this.queues.get(block.firstPort + index)!.shift() ?? []].flat());
    this.show(block);
  }

  queued(sender: Block, receiver: Block, input: Port, value: Value): void {
    const key = keyOf(value);
    const job = key === undefined ? undefined : this.partOf(sender, key);
    const queue = receiver.firstPort + input.index;
    if (!this.queues.has(queue)) this.queues.set(queue, []);
    this.queues.get(queue)!.push(job);
    if (!job) return;
    job.holders++;
    const step = stepAfter(receiver, input);
    if (step !== undefined && !job.place) this.place(job, receiver, step, false);
  }

  committed(block: Block): void {
    const hands = this.hands[block.index];
    for (const job of hands.sent) job.holders--;
    hands.parts = hands.parts.filter((job) => !hands.sent.has(job));
    hands.sent.clear();
    const { shows, activity, transitions } = block.state;
    // It has come to rest, and waits for more work.
    if (!shows && !activity && transitions.every(({ queues }) => queues.length > 0)) this.dropUnkept(block);
  }

  moved(): void {
    this.signals.update();
  }

  /** The part that a block is sending: one that it has, or else a new one. */
  private partOf(sender: Block, key: Value): Job {
    const { parts, sent } = this.hands[sender.index];
    let job = parts.findLast((part) => part.key === key);
    if (!job) parts.push((job = { ...this.release(PART, key), holders: 1 }));
    if (!sent.has(job) && job.place?.block === sender) this.lift(job);
    sent.add(job);
    return job;
  }

  private show(block: Block): void {
    const hands = this.hands[block.index];
    if (block.state.shows === 'down') this.countDown(hands.machine!, 1);
    if (block.state.shows !== 'busy') return;
    const part = hands.parts.findLast(({ place }) => !place || place.block === block);
    const step = stepOf(block.state);
    if (part?.place && part.place.step !== step) this.lift(part);
    this.place((hands.running = part ?? this.release(TASK, undefined)), block, step, true);
  }

  private release(product: string, key: Value | undefined): Job {
    const id = `${product[0]}${++this.counts[product]}`;
    this.tell({ type: 'released', job: id, product });
    return { id, key, holders: 0 };
  }

  private place(job: Job, block: Block, step: string, isStarted: boolean): void {
    const machine = this.hands[block.index].machine!;
    job.place = { block, step, machine, isStarted };
    this.tell({ type: isStarted ? 'started' : 'queued', job: job.id, step, machine });
  }

  private lift(job: Job): void {
    const { block, step, machine, isStarted } = job.place!;
    if (isStarted) this.hands[block.index].running = undefined;
    job.place = undefined;
    this.tell({ type: 'finished', job: job.id, step, machine, next: BETWEEN });
    if (job.key === undefined) this.tell({ type: 'completed', job: job.id });
  }

  /** Lets go of the parts that a block has neither sent on nor kept in a variable. */
  private dropUnkept(block: Block): void {
    const hands = this.hands[block.index];
    if (hands.parts.length === 0) return;
    const kept = new Set(Object.values(block.variables).flat().map(keyOf));
    for (const job of hands.parts.filter(({ key }) => !kept.has(key))) {
      if (--job.holders > 0) continue;
      this.tell({ type: 'completed', job: job.id });
      this.output++;
    }
    hands.parts = hands.parts.filter(({ key }) => kept.has(key));
  }

  private countDown(machine: string, change: number): void {
    const before = this.down.get(machine) ?? 0;
    this.down.set(machine, before + change);
    if (before === 0 || before + change === 0) this.tell({ type: before === 0 ? 'down' : 'up', machine });
  }

  private tell(event: Untimed<TwinEvent>): void {
    this.events.push({ ...event, at: toInstant(this.origin + 1000 * this.engine.time) });
  }
}

type Untimed<Event> = Event extends unknown ? Omit<Event, 'at'> : never;

/** The busy state in which the block works on what comes to this input, if there is just one. */
function stepAfter({ model }: Block, input: Port): string | undefined {
  const takers = model.states.flatMap(({ transitions }) =>
    transitions.filter(({ queues }) => queues.includes(input)),
  );
  const [state, other] = new Set(takers.map(({ target }) => target));
  return state?.shows === 'busy' && !other ? stepOf(state) : undefined;
}
