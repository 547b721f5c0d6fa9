/** Keeps a twin in step with a source of a real plant, through lost connections. */
import { Subscription } from 'rxjs';
import { InputError } from '../model/input-error.js';
import type { Model, ModelInput } from '../model/schema.js';
import type { TwinEvent } from '../twin/events.js';
import { Fault } from '../twin/fault.js';
import { entryOf, type StateInput } from '../twin/state.js';
import { Twin } from '../twin/twin.js';
import { isFrame, type Frame } from './frame.js';
import { Mapper } from './mapper.js';
import type { MappingInput } from './mapping-schema.js';
import type { Message, News, Source } from './message.js';

/** Whoever keeps the twin. */
export interface Keeper {
  /** Undefined if the model is to come from the source. */
  readonly twin: Twin | undefined;
  /** Whether its model holds, whatever the source sends. */
  readonly hasModel: boolean;
  replace(twin: Twin): void;
  push(events: TwinEvent[]): void;
  /** With no cause, there is a connection. */
  connection(cause?: string): void;
  report(error: Error): void;
  /** For what ends the feed. */
  fail(error: unknown): void;
  /** The shop's state from elsewhere, for a source that cannot make up for a gap. */
  fetchState(): Promise<unknown> | undefined;
}

/** Milliseconds. News is gathered for this long, so that a busy feed costs few states. */
const GATHER = 50;

const isState = (value: unknown): value is StateInput =>
  Array.isArray((value as StateInput | null)?.jobs) && typeof (value as StateInput).at === 'string';

export class Follower {
  private mapping: { model: Model; mapper: Mapper } | undefined;
  /** The text of the last model that the source sent. */
  private sentModel: string | undefined;
  private waiting: [News, number][] = [];
  private events: TwinEvent[] = [];
  private gathering: ReturnType<typeof setTimeout> | undefined;
  private isFetching = false;
  private hadGap = false;
  private resumes = false;
  /** Events before this instant are in a state that was fetched. */
  private coveredUntil = -Infinity;
  /** Machines that the server itself calls stale. A connection that comes back does not change that. */
  private readonly silentAtServer = new Set<string>();
  private readonly subscription = new Subscription();

  /** Throws an `InputError` if the mapping does not fit the keeper's twin. */
  constructor(
    source: Source,
    private readonly keeper: Keeper,
    private readonly rules?: MappingInput,
  ) {
    this.mapper();
    const timer = setInterval(() => this.work(true), 1000);
    this.subscription.add(() => (clearInterval(timer), clearTimeout(this.gathering)));
    this.subscription.add(
      source.subscribe({
        next: (news) => {
          this.waiting.push([news, Date.now()]);
          if (!this.gathering) this.gather();
        },
        error: (error) => this.stop(error),
        complete: () => (this.work(), this.unsubscribe()),
      }),
    );
  }

  unsubscribe(): void {
    this.subscription.unsubscribe();
  }

  /** The first news after a lull waits only for what came with it. */
  private gather(delay = 0): void {
    this.gathering = setTimeout(() => {
      this.gathering = undefined;
      if (this.waiting.length > 0) this.gather(GATHER);
      this.work();
    }, delay);
  }

  private work(isPoll = false): void {
    try {
      let taken = 0;
      while (taken < this.waiting.length && !this.isFetching && !this.subscription.closed)
        this.take(...this.waiting[taken++]);
      this.waiting = this.waiting.slice(taken);
      if (isPoll && !this.isFetching) this.tell(this.mapper()?.poll(Date.now()) ?? []);
      this.flush();
    } catch (error) {
      this.stop(error);
    }
  }

  private take(news: News, now: number): void {
    if ('isConnected' in news) {
      this.keeper.connection(news.isConnected ? undefined : (news.cause ?? ''));
      if (news.isConnected && this.hadGap && !this.resumes) void this.resync();
      this.hadGap = !news.isConnected;
    }
    const rest =
      'messages' in news ? { messages: news.messages.filter((one) => !this.takeWhole(one)) } : news;
    const mapper = this.mapper();
    if (!mapper) {
      if ('malformed' in rest) this.reject(rest.malformed);
      else if ('messages' in rest && rest.messages.length > 0) this.reject(NO_MODEL);
      return;
    }
    const { events, faults } = mapper.take(rest, now);
    this.tell(events);
    for (const fault of faults) this.reject(fault);
    if ('acknowledge' in news) news.acknowledge?.();
  }

  /** Returns false for a message that is the mapper's to read. */
  private takeWhole({ value }: Message): boolean {
    if (isFrame(value)) this.takeFrame(value);
    else if (!isState(value)) return false;
    else if (this.isNewer(value)) this.restart(value);
    return true;
  }

  private takeFrame({ model, state, events }: Frame): void {
    this.resumes = true;
    if (state) this.restart(state, model);
    if (this.keeper.twin) for (const event of events) this.events.push(event);
    else if (events.length > 0) this.reject(NO_MODEL);
  }

  private tell(events: readonly TwinEvent[]): void {
    for (const event of events) {
      const isNews =
        event?.type === 'stale' || event?.type === 'heard'
          ? !this.isKnownToServer(event.type, event.machine)
          : !(Date.parse(event?.at) < this.coveredUntil);
      if (isNews) this.events.push(event);
    }
  }

  private isKnownToServer(type: 'stale' | 'heard', machine: string): boolean {
    if (type === 'heard') return this.silentAtServer.delete(machine);
    if (this.resumes && entryOf(this.keeper.twin!.state.machines, machine)?.staleSince)
      this.silentAtServer.add(machine);
    return this.silentAtServer.has(machine);
  }

  private isNewer({ at }: StateInput): boolean {
    this.flush();
    return !(Date.parse(at) < (this.keeper.twin?.now ?? -Infinity));
  }

  private restart(state: StateInput, sent?: ModelInput): void {
    this.flush();
    const { twin, hasModel } = this.keeper;
    const text = sent && JSON.stringify(sent);
    const keepsModel = twin && (hasModel || !sent || text === this.sentModel);
    if (!keepsModel && !sent) return this.reject(NO_MODEL);
    try {
      this.keeper.replace(keepsModel ? twin.withState(state) : new Twin(sent!, state));
      this.sentModel = text ?? this.sentModel;
    } catch (error) {
      // The events that follow a server's own state would make no sense without it.
      if (this.resumes || !(error instanceof InputError)) throw error;
      this.reject(error.message);
    }
  }

  /** News waits meanwhile. A state that is no newer than the twin, such as a fixed file, changes nothing. */
  private async resync(): Promise<void> {
    const fetching = this.keeper.fetchState();
    if (!fetching) return;
    this.isFetching = true;
    try {
      const state = await fetching;
      if (!this.subscription.closed && isState(state) && Date.parse(state.at) > this.keeper.twin!.now) {
        this.restart(state);
        this.coveredUntil = Date.parse(state.at);
      }
    } catch (error) {
      if (!this.subscription.closed) this.keeper.report(error as Error);
    }
    this.isFetching = false;
    this.work();
  }

  /** For the twin's present model. What was known of its machines carries over. */
  private mapper(): Mapper | undefined {
    const model = this.keeper.twin?.model;
    if (model && model !== this.mapping?.model)
      this.mapping = { model, mapper: new Mapper(model, this.rules, this.mapping?.mapper.save()) };
    return model && this.mapping!.mapper;
  }

  private flush(): void {
    if (this.events.length > 0 && !this.subscription.closed) this.keeper.push(this.events.splice(0));
  }

  private reject(cause: string): void {
    const { twin } = this.keeper;
    if (twin) twin.faults.invalid++;
    this.keeper.report(new Fault('invalid', `A message was left out: ${cause}`, undefined));
  }

  private stop(error: unknown): void {
    this.unsubscribe();
    this.keeper.fail(error);
  }
}

const NO_MODEL = 'the shop has no model, and the feed has sent none.';
