/**
 * Takes news from the sources to the twin: map, check, store, apply, and only then acknowledge. All that arrives in one
 * turn of the event loop shares a commit. What cannot be stored waits, in order, and is tried again.
 */
import { Mapper, type MapperState, type MappingInput, type News, type TwinEvent } from '@shoptwin/core';
import type { Source } from '@shoptwin/core/live/message.js';
import { InputError } from '@shoptwin/core/model/input-error.js';
import { parseEvent } from '@shoptwin/core/twin/check-event.js';
import type { Fault } from '@shoptwin/core/twin/fault.js';
import type { Subscription } from 'rxjs';
import type { Health } from './health.js';
import type { Journal } from './store/journal.js';
import type { Hub } from './stream/hub.js';

/** Makes a source, which goes on from its last stored cursor. */
export type Connector = (cursor: string | undefined) => Source;

export interface Receipt {
  /** Events that are stored, now or before. */
  accepted: number;
  /** Why each of the others was left out. */
  faults: string[];
}

interface Delivery extends Receipt {
  source: string;
  events: TwinEvent[];
  acknowledge?: () => void;
  /** For a sender that waits. It is given nothing if the store has failed. */
  answer?: (receipt?: Receipt) => void;
}

/** Events and deliveries that may wait for the store, before the sources are let go. */
const MOST_WAITING = 200_000;

export class Intake {
  /** Events stored since the gateway started, and those left out for their ids. */
  readonly counts = { stored: 0, repeated: 0 };
  private readonly mapper: Mapper;
  private readonly cursors: Record<string, string>;
  private waiting: Delivery[] = [];
  private size = 0;
  private faults: Fault[] = [];
  private commitSoon: NodeJS.Immediate | undefined;
  private subscriptions: Subscription[] | undefined;

  constructor(
    private readonly journal: Journal,
    private readonly hub: Hub,
    private readonly health: Health,
    private readonly connectors: Record<string, Connector>,
    mapping: MappingInput | undefined,
  ) {
    const { twin, store } = journal;
    this.mapper = new Mapper(twin.model, mapping, store.note<MapperState>('mapper'));
    this.cursors = store.note('cursors') ?? {};
    twin.fault$.subscribe((fault) => this.faults.push(fault));
  }

  /** Resolves when each source has connected, or has failed to once. */
  async connect(): Promise<void> {
    const subscriptions: Subscription[] = (this.subscriptions = []);
    const tried = Object.entries(this.connectors).map(
      ([name, connector]) =>
        new Promise<void>((resolve, reject) => {
          this.health.sources[name] ??= { isConnected: false };
          const next = (news: News): void => {
            this.take(name, news);
            if ('isConnected' in news) resolve();
          };
          const error = (cause: Error): void => {
            this.take(name, { isConnected: false, cause: cause.message });
            reject(cause);
          };
          subscriptions.push(connector(this.cursors[name]).subscribe({ next, error }));
        }),
    );
    await Promise.all(tried);
  }

  /** Resolves once the news is stored, or with nothing if it cannot be for now. */
  post(news: News): Promise<Receipt | undefined> {
    return new Promise((answer) =>
      this.health.failures.store ? answer(undefined) : this.take('http', news, answer),
    );
  }

  /** Call it about once a second. */
  poll(): void {
    const { failures } = this.health;
    const events = failures.store ? [] : this.mapper.poll(Date.now());
    if (events.length > 0) this.enqueue({ source: 'gateway', events, accepted: 0, faults: [] });
    this.commit();
    // A source that errs has been noted in the health check.
    if (!this.subscriptions && !failures.store) this.connect().catch(() => {});
  }

  close(): void {
    this.commit();
    this.disconnect();
  }

  private disconnect(): void {
    for (const subscription of this.subscriptions ?? []) subscription.unsubscribe();
    this.subscriptions = undefined;
  }

  private take(source: string, news: News, answer?: Delivery['answer']): void {
    const { health } = this;
    if ('isConnected' in news) {
      health.noteConnection(source, news.isConnected, news.cause);
      // The mapper does not know which source a machine speaks through. While one is left, silence must tell.
      news = { isConnected: Object.values(health.sources).some(({ isConnected }) => isConnected) };
    }
    const delivery: Delivery = { source, events: [], accepted: 0, faults: [], answer };
    if ('acknowledge' in news) delivery.acknowledge = news.acknowledge;
    if ('cursor' in news && news.cursor !== undefined) this.cursors[source] = news.cursor;
    try {
      const { events, faults } = this.mapper.take(news, Date.now());
      delivery.faults = faults;
      for (const event of events) this.check(event, delivery);
    } catch (error) {
      // It is acknowledged all the same, or it would come for ever.
      delivery.faults.push(`Cannot read the message: ${(error as Error).message}`);
    }
    for (const cause of delivery.faults) health.noteMalformed(source, cause);
    this.enqueue(delivery);
  }

  private check(input: unknown, delivery: Delivery): void {
    try {
      const event = parseEvent(input, this.journal.twin['reducer']['catalogue']);
      delivery.accepted++;
      if (this.journal.hasSeen(event)) this.counts.repeated++;
      else delivery.events.push(event);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      delivery.faults.push(error.message);
    }
  }

  private enqueue(delivery: Delivery): void {
    this.waiting.push(delivery);
    this.size += 1 + delivery.events.length;
    if (!this.health.failures.store) this.commitSoon ??= setImmediate(() => this.commit());
    else if (this.size > MOST_WAITING && this.subscriptions) {
      this.disconnect();
      for (const source of Object.keys(this.connectors))
        this.health.noteConnection(source, false, 'It waits until the store can write.');
    }
  }

  private commit(): void {
    const { journal, waiting, health } = this;
    clearImmediate(this.commitSoon);
    this.commitSoon = undefined;
    if (waiting.length === 0) return;
    try {
      journal.write(
        waiting.flatMap(({ events }) => events),
        { mapper: this.mapper.save(), cursors: this.cursors },
      );
    } catch (error) {
      const { message } = error as Error;
      health.noteOutcome(
        'store',
        `Cannot write (${message}). Is the disk full? Nothing is acknowledged meanwhile.`,
      );
      for (const { answer } of waiting) answer?.();
      return;
    }
    health.noteOutcome('store');
    [this.waiting, this.size] = [[], 0];
    for (const delivery of waiting) this.apply(delivery);
  }

  private apply({ source, events, accepted, faults, acknowledge, answer }: Delivery): void {
    this.faults = [];
    this.journal.twin.push(events);
    this.hub.note(events, this.faults);
    this.counts.stored += events.length;
    const refused = this.faults.filter(({ kind }) => kind === 'invalid').map(({ message }) => message);
    for (const cause of refused) this.health.noteMalformed(source, cause);
    acknowledge?.();
    answer?.({ accepted: accepted - refused.length, faults: [...faults, ...refused] });
  }
}
