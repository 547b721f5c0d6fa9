/** A twin that is never ahead of its store: events are written first, and applied once they are on the disk. */
import {
  Twin,
  type Forecast,
  type ModelInput,
  type State,
  type StateInput,
  type TwinEvent,
} from '@shoptwin/core';
import { MILLISECONDS } from '@shoptwin/core/model/time.js';
import { randomBytes } from 'node:crypto';
import { buildOf, pack } from './checkpoint.js';
import { restore, type KeptForecast } from './restore.js';
import type { Store } from './store.js';

export interface JournalOptions {
  model: ModelInput;
  /** For a new store, or with `reset`. Default: an empty shop. */
  state?: StateInput;
  /** Forgets the stored state, and keeps the history. */
  reset?: boolean;
}

/** A snapshot is due after so many events, or so many milliseconds with any. */
const [SNAPSHOT_EVENTS, SNAPSHOT_TIME] = [10_000, 10 * MILLISECONDS.min];
/** A checkpoint is due after one event for so many of its bytes, which keeps its share of the work even; or in time. */
const [BYTES_PER_EVENT, CHECKPOINT_TIME] = [50, MILLISECONDS.h];

export class Journal {
  readonly twin: Twin;
  /** As it was given, in JSON. */
  readonly model: string;
  /** Tells this store from any other. */
  readonly id: string;
  /** The number of the last batch. */
  n = 0;
  private readonly snapshot = { events: 0, time: Date.now() };
  private readonly checkpoint = { events: 0, time: Date.now(), bytes: 0 };

  constructor(
    readonly store: Store,
    { model, state, reset }: JournalOptions,
  ) {
    this.model = JSON.stringify(model);
    this.id = store.note('id') ?? randomBytes(6).toString('hex');
    this.twin = new Twin(model, state);
    const start = store.lastStart();
    if (start) {
      const { twin, n, replayed } = restore(store, start);
      this.n = n;
      this.snapshot.events = this.checkpoint.events = replayed;
      if (!reset) this.twin = start.model === this.model ? twin : carryOver(twin, model);
      if (!reset && start.model === this.model) return;
    }
    // A start has a batch of its own, so that no cursor from before it is current.
    store.transaction(() => {
      store.setNotes({ id: this.id, ...(reset && { mapper: { watches: [] } }) });
      store.addBatch({ n: ++this.n, at: this.at, events: '[]' });
      this.writeSnapshot(1);
      this.writeCheckpoint();
    });
  }

  cursorOf(n: number): string {
    return `${this.id}-${n}`;
  }

  hasSeen({ id }: TwinEvent): boolean {
    return id !== undefined && this.twin['reducer']['seenIds'].get(id) === true;
  }

  /** Stores events with the notes that go with them, or throws. The caller must then push just those to the twin. */
  write(events: readonly TwinEvent[], notes: Record<string, unknown>): void {
    const { store } = this;
    store.transaction(() => {
      store.setNotes(notes);
      if (events.length > 0) store.addBatch({ n: this.n + 1, at: this.at, events: JSON.stringify(events) });
    });
    if (events.length > 0) this.n++;
    this.snapshot.events += events.length;
    this.checkpoint.events += events.length;
  }

  /** Stores a forecast as the latest, and has the twin score it. */
  keep(result: Forecast, { at, jobs }: State, stored: number): void {
    const { store, twin, n } = this;
    const kept: KeptForecast = {
      from: {
        at,
        jobs: jobs.map(({ id, product, step, released }) => ({ id, product, step, released })),
      } as State,
      jobs: result.jobs.map(({ id, finish }) => ({ id, finish })),
    };
    store.transaction(() => {
      store.addForecast({
        n,
        stored,
        forecast: JSON.stringify(kept),
        score: JSON.stringify(twin.trackRecord()),
      });
      store.setNotes({ forecast: { madeAt: new Date(stored), forecast: result } });
    });
    twin.keep(kept, kept.from);
  }

  /** Writes the snapshot and the checkpoint if they are due, or with `isLast` if there is anything new. */
  consolidate(isLast = false): void {
    const isDue = (since: { events: number; time: number }, events: number, time: number): boolean =>
      since.events >= events || (since.events > 0 && (isLast || Date.now() - since.time >= time));
    if (isDue(this.snapshot, SNAPSHOT_EVENTS, SNAPSHOT_TIME))
      this.store.transaction(() => this.writeSnapshot(0));
    const events = Math.max(SNAPSHOT_EVENTS, this.checkpoint.bytes / BYTES_PER_EVENT);
    if (isDue(this.checkpoint, events, CHECKPOINT_TIME)) this.store.transaction(() => this.writeCheckpoint());
  }

  private get at(): number | null {
    return this.twin.now === -Infinity ? null : this.twin.now;
  }

  /** This and the next count as done even if they fail, so that a full disk is not tried at every turn. */
  private writeSnapshot(isStart: number): void {
    const { n, model, at } = this;
    Object.assign(this.snapshot, { events: 0, time: Date.now() });
    this.store.addSnapshot(
      { n, model, isStart, state: at === null ? null : JSON.stringify(this.twin.state) },
      at,
    );
  }

  private writeCheckpoint(): void {
    Object.assign(this.checkpoint, { events: 0, time: Date.now() });
    const twin = pack(this.twin);
    this.checkpoint.bytes = twin.length;
    this.store.setCheckpoint({ n: this.n, build: buildOf(this.twin), twin });
  }
}

function carryOver(twin: Twin, model: ModelInput): Twin {
  try {
    return twin.withModel(model);
  } catch (error) {
    const mend =
      'Put back what it lacks, or give --reset to start from --state or an empty shop. The history is kept.';
    throw new Error(
      `The model has changed, and the stored state does not fit it.\n${(error as Error).message}\n${mend}`,
      {
        cause: error,
      },
    );
  }
}
