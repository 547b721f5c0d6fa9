/**
 * Follows what a run does, for a twin. A part is a record with an `id`: it is followed through queues, and through each
 * block that sends on a record with the same `id`. A busy state with no part is a task of its own.
 */
import { toInstant } from '../../model/time.js';
import type { TwinEvent } from '../../twin/events.js';
import type { Port, State } from '../language/program.js';
import { isRecord, type Value } from '../language/types.js';
import type { Block } from '../runtime/block.js';
import type { Engine } from '../runtime/engine.js';
import type { Observer } from '../runtime/observer.js';
import { PART, TASK } from './names.js';
import { Reporter, type Followed, type Untimed, type Whereabouts } from './reporter.js';
import { Signals } from './signals.js';
import { stepOf, type Station } from './stations.js';

interface Hands {
  station: Station | undefined;
  /** The parts that it has taken, the latest last; and those of them that its actions have just sent on. */
  parts: Job[];
  sent: Set<Job>;
  running?: Job;
}

class Job implements Followed {
  /** The blocks that have it, or have it in a queue, the latest last. Fan-out makes several. */
  readonly holders: Hands[] = [];
  /** The step that it is queued for. */
  awaited: string | undefined;
  work: Whereabouts | undefined;

  /** `key` is a part's `id`. */
  constructor(readonly key?: Value) {}

  get product(): Followed['product'] {
    return this.key === undefined ? TASK : PART;
  }

  whereabouts(): Whereabouts | undefined {
    const holder = this.holders.at(-1);
    return this.work ?? (holder && { station: holder.station, step: this.awaited, spell: undefined });
  }
}

const keyOf = (value: Value): Value | undefined => (isRecord(value) ? value.id : undefined);

const keptBy = ({ variables }: Block): (Value | undefined)[] => Object.values(variables).flat().map(keyOf);

/** Whether it does nothing but wait for more data. */
const isAtRest = ({ shows, activity, transitions }: State): boolean =>
  !shows && !activity && transitions.every(({ queues }) => queues.length > 0);

export class Narrator implements Observer {
  /** The parts that have left. */
  output = 0;
  readonly signals: Signals;
  private readonly events: TwinEvent[] = [];
  private readonly reporter = new Reporter((event) => this.tell(event));
  private readonly hands: Hands[];
  /** The job of each item of a queue, by its port. */
  private readonly queues = new Map<number, (Job | undefined)[]>();
  private readonly down = new Map<string, number>();
  /** The jobs that may have moved at the model's time `instant`, and have yet to be reported. */
  private readonly stirred = new Set<Job>();
  private instant: number;
  private spells = 0;

  /** `origin` is the instant of the model's time 0, in milliseconds since 1970. */
  constructor(
    private readonly engine: Engine,
    stations: readonly Station[],
    private readonly origin: number,
  ) {
    const { blocks } = engine.assembly;
    this.instant = engine.time;
    this.hands = blocks.map(() => ({ station: undefined, parts: [], sent: new Set() }));
    for (const station of stations)
      for (const { index } of station.blocks) this.hands[index].station = station;
    this.signals = new Signals(engine, stations, (machine, values) => {
      this.keepUp();
      this.tell({ type: 'signals', machine, values });
    });
    for (const block of blocks) this.meet(block);
    engine.watch(this);
  }

  /** What has happened since the last call, where everything now is, and a `tick`. */
  takeEvents(): TwinEvent[] {
    this.report();
    this.signals.update();
    this.tell({ type: 'tick' });
    return this.events.splice(0);
  }

  entered(block: Block, before: State, taken: readonly Port[]): void {
    this.keepUp();
    const hands = this.hands[block.index];
    this.endWork(hands);
    if (before.shows === 'down') this.countDown(hands.station!.id, -1);
    if (taken.length > 0) this.dropUnkept(block);
    for (const { index } of taken) {
      const job = this.queues.get(block.firstPort + index)!.shift();
      if (!job) continue;
      hands.parts.push(job);
      job.awaited = undefined;
      this.stirred.add(job);
    }
    this.show(block);
  }

  queued(sender: Block, receiver: Block, input: Port, value: Value): void {
    this.keepUp();
    const key = keyOf(value);
    this.enqueue(key === undefined ? undefined : this.partOf(this.hands[sender.index], key), receiver, input);
  }

  committed(block: Block): void {
    this.keepUp();
    const hands = this.hands[block.index];
    for (const job of hands.sent) this.drop(hands, job);
    hands.sent.clear();
    if (isAtRest(block.state)) this.dropUnkept(block);
  }

  moved(): void {
    this.signals.update();
  }

  /** A run from a checkpoint starts with parts in its queues. One that a block has taken is met when it is sent on. */
  private meet(block: Block): void {
    for (const port of block.model.ports.values())
      for (const value of block.post.queues.all(block.firstPort + port.index)) {
        const key = keyOf(value);
        this.enqueue(key === undefined ? undefined : new Job(key), block, port);
      }
    this.show(block);
  }

  private enqueue(job: Job | undefined, receiver: Block, input: Port): void {
    const queue = receiver.firstPort + input.index;
    if (!this.queues.has(queue)) this.queues.set(queue, []);
    this.queues.get(queue)!.push(job);
    if (!job) return;
    job.holders.push(this.hands[receiver.index]);
    job.awaited = stepAfter(receiver, input);
    this.stirred.add(job);
  }

  private makePart(hands: Hands, key: Value): Job {
    const job = new Job(key);
    hands.parts.push(job);
    job.holders.push(hands);
    return job;
  }

  /** The part that a block is sending: one that it has, or else a new one. */
  private partOf(hands: Hands, key: Value): Job {
    const job = hands.parts.findLast((part) => part.key === key) ?? this.makePart(hands, key);
    if (hands.running === job) this.endWork(hands);
    hands.sent.add(job);
    return job;
  }

  private show({ index, state }: Block): void {
    const hands = this.hands[index];
    if (state.shows === 'down') this.countDown(hands.station!.id, 1);
    if (state.shows !== 'busy') return;
    const job = (hands.running = hands.parts.findLast(({ work }) => !work) ?? new Job());
    job.work = { station: hands.station, step: stepOf(state), spell: ++this.spells };
    this.stirred.add(job);
  }

  private endWork(hands: Hands): void {
    if (!hands.running) return;
    this.stirred.add(hands.running);
    hands.running = hands.running.work = undefined;
  }

  /** Lets go of the parts that a block has neither sent on nor kept in a variable. */
  private dropUnkept(block: Block): void {
    const hands = this.hands[block.index];
    if (hands.parts.length === 0) return;
    const kept = new Set(keptBy(block));
    for (const job of hands.parts.filter(({ key }) => !kept.has(key))) this.drop(hands, job);
  }

  private drop(hands: Hands, job: Job): void {
    hands.parts.splice(hands.parts.indexOf(job), 1);
    job.holders.splice(job.holders.indexOf(hands), 1);
    if (job.holders.length === 0) this.output++;
    this.stirred.add(job);
  }

  private countDown(machine: string, change: number): void {
    const before = this.down.get(machine) ?? 0;
    this.down.set(machine, before + change);
    if (before > 0 && before + change > 0) return;
    // Work that ends with the failure must be told before it.
    this.report();
    this.tell({ type: before === 0 ? 'down' : 'up', machine });
  }

  private keepUp(): void {
    if (this.engine.time !== this.instant) this.report();
  }

  private report(): void {
    this.reporter.report(this.stirred);
    this.stirred.clear();
    this.instant = this.engine.time;
  }

  private tell(event: Untimed): void {
    this.events.push({ ...event, at: toInstant(this.origin + 1000 * this.instant) });
  }
}

/** The busy state in which the block works on what comes to this input, if there is just one. */
function stepAfter({ model }: Block, input: Port): string | undefined {
  const takers = model.states.flatMap(({ transitions }) =>
    transitions.filter(({ queues }) => queues.includes(input)),
  );
  const [state, other] = new Set(takers.map(({ target }) => target));
  return state?.shows === 'busy' && !other ? stepOf(state) : undefined;
}
