import type { ModelInput, StateInput, Twin, TwinEvent } from '@shoptwin/core';
import { createContext } from '@lit/context';
import type { ReactiveController, ReactiveElement } from 'lit';
import {
  asapScheduler,
  auditTime,
  BehaviorSubject,
  distinctUntilChanged,
  EMPTY,
  map,
  Observable,
  switchMap,
} from 'rxjs';
import { Backlog } from './backlog.js';
import { codeError, emit, toError, type Selection } from './events.js';
import { resolveInputs } from './resolve-inputs.js';
import type { TwinCode, Twinlike } from './twin-code.js';

export interface SourceHost extends ReactiveElement {
  model?: string | ModelInput | null;
  state?: string | StateInput | null;
  speed?: number | null;
}

/** What the views of a shop show. */
export interface Shown<Kept = Twin> {
  twin?: Kept;
  /** What was last picked, in any of the views. */
  selected?: Selection;
  /** Whether the twin follows a simulation, and so has a clock of its own. */
  simulated?: boolean;
  /** Set whenever `twin` is not the live one. */
  playback?: { playing: boolean; when: 'past' | 'future' };
}

/** A bad model or state sets `error`, and leaves the last good `twin` in place. */
export interface Status<Kept = Twin> extends Shown<Kept> {
  /** The twin that events go to, whatever is on show. */
  live?: Kept;
  loading?: boolean;
  error?: Error;
  feedError?: Error;
  /** Of a feed that has a connection to keep. */
  connected?: boolean;
  /** Of a simulation: its times real time, and whether playback has it stand still. */
  speed?: number;
  held?: boolean;
  /** Set if the twin's model only names what happens, so that a simulation of it would mean nothing. */
  hasNoFuture?: boolean;
}

/** Pushes that are kept for a twin that is still to come. */
const MOST_EARLY = 200_000;

const isUrl = (input: unknown): input is string => typeof input === 'string';

/** What is not a plain object is left as it is, for the twin to judge. */
const copyOf = (event: TwinEvent): TwinEvent => (event?.constructor === Object ? { ...event } : event);

/** How `<twin-shop>` shares its source with the tags inside it. */
export const sourceContext = createContext<Source>('shoptwin-source');

/** Keeps a twin of its host's `model` and `state`, and reports the twin's changes and faults as the host's events. */
export class Source<Kept extends Twinlike = Twin> implements ReactiveController {
  readonly status$ = new BehaviorSubject<Status<Kept>>({ held: false });

  /** The inputs of the latest load, and the state input that the twin was made from. */
  private wanted: Pick<SourceHost, 'model' | 'state'> = {};
  private twinState: SourceHost['state'];
  /** Whether real events have told the twin anything that its state input does not. */
  private told = false;
  private loading: AbortController | undefined;
  /** Events pushed while the twin that they are meant for is still to come. */
  private early: (TwinEvent | readonly TwinEvent[])[] = [];
  /** Inputs that are objects take effect at once. If the twin's code is still to come, all that follows them waits its turn. */
  private readonly backlog = new Backlog();

  constructor(
    private readonly host: SourceHost,
    protected readonly code: TwinCode<Kept>,
  ) {
    host.addController(this);
    this.followLive((twin) => twin.fault$ ?? EMPTY).subscribe((fault) => emit(host, 'twin-error', fault));
    this.followLive((twin) => twin.change$.pipe(map(() => twin)))
      .pipe(auditTime(0, asapScheduler))
      .subscribe((twin) => emit(host, 'twin-change', twin.state));
  }

  get status(): Status<Kept> {
    return this.status$.value;
  }

  /** Resolves once the objects and events that it has been given have taken effect. */
  get caughtUp(): Promise<void> {
    return this.backlog.cleared;
  }

  /** Has each subscriber start after the pushes that came before it. */
  inTurn<Value>(values: Observable<Value>): Observable<Value> {
    return new Observable((subscriber) => this.backlog.run(() => values.subscribe(subscriber)));
  }

  /** What `watch` makes of the twin on show, for as long as it is on show. */
  follow<Value>(watch: (twin: Kept) => Observable<Value>): Observable<Value> {
    return this.each('twin').pipe(switchMap((twin) => (twin ? watch(twin) : EMPTY)));
  }

  /** Likewise for the live twin. */
  followLive<Value>(watch: (twin: Kept) => Observable<Value>): Observable<Value> {
    return this.each('live').pipe(switchMap((twin) => (twin ? watch(twin) : EMPTY)));
  }

  /** One field of the status, at once and whenever it changes. */
  each<Key extends keyof Status>(key: Key): Observable<Status<Kept>[Key]> {
    return this.status$.pipe(
      // A subscriber may have updated the status again before this one is told.
      map(() => this.status[key]),
      distinctUntilChanged(),
    );
  }

  hostUpdate(): void {
    const model = this.host.model || undefined;
    const state = this.host.state || undefined;
    if (model === this.wanted.model && state === this.wanted.state) return;
    this.wanted = { model, state };
    if (model && !this.code.Class && ![model, state].some(isUrl)) {
      this.backlog.holdUntil(this.code.load());
      this.update({ loading: true });
    }
    this.backlog.run(() => void this.load(model, state, state === this.twinState));
  }

  /** Fetches the state again, if it came from a URL and no load is under way. */
  refresh(): void {
    const { model, state } = this.wanted;
    const loaded = this.status.error ? undefined : this.status.live?.model;
    if (isUrl(state) && !this.loading) void this.load(loaded ?? model, state, false);
  }

  /** Carries on with another model, as if the page had set it. */
  adopt(model: ModelInput): void {
    this.host.model = model;
  }

  /** Changes the speed of a simulated shop, as if the page had set it. */
  pace(speed: number): void {
    this.host.speed = speed;
    this.update({ speed });
  }

  push(events: TwinEvent | readonly TwinEvent[]): void {
    // A model or state that was set a moment ago comes first.
    this.hostUpdate();
    // The caller is free to use its list and its events again.
    const given = this.backlog.holding ? [events].flat().map(copyOf) : events;
    this.backlog.run(() => this.apply(given));
  }

  update(change: Status<Kept>): void {
    this.status$.next({ ...this.status, ...change });
  }

  fail(kind: 'error' | 'feedError', cause: unknown): void {
    const error = toError(cause);
    this.update({ [kind]: error, loading: this.loading !== undefined });
    this.report(error);
  }

  /** For an error that leaves the shop as it was. */
  report(cause: unknown): void {
    emit(this.host, 'twin-error', toError(cause));
  }

  private apply(events: TwinEvent | readonly TwinEvent[]): void {
    const { live } = this.status;
    if (this.loading || !live) {
      if (this.early.length < MOST_EARLY) this.early.push(events);
      else this.report('Too many events are waiting for a model, and this one is dropped.');
    }
    this.told = true;
    live?.push?.(events);
  }

  private async load(
    modelInput: SourceHost['model'],
    stateInput: SourceHost['state'],
    sameState: boolean,
  ): Promise<void> {
    this.loading?.abort();
    this.loading = undefined;
    if (!modelInput) return this.goLive(undefined);
    const controller = (this.loading = new AbortController());
    try {
      let inputs: unknown[] = [modelInput, stateInput];
      if (inputs.some(isUrl) || !this.code.Class) {
        this.update({ loading: true });
        [inputs] = await Promise.all([
          resolveInputs(modelInput, stateInput, controller.signal),
          this.loadCode(),
        ]);
        if (controller.signal.aborted) return;
      }
      const [model, state] = inputs as [ModelInput, StateInput?];
      const carried = sameState ? this.carryOver(model) : undefined;
      const twin = carried ?? new this.code.Class!(model, state);
      const early = carried ? [] : this.early;
      this.early = [];
      if (!carried) this.told = early.length > 0;
      this.loading = undefined;
      this.twinState = stateInput;
      this.goLive(twin);
      if (early.length > 0) twin.push?.(early.flat());
    } catch (error) {
      if (controller.signal.aborted) return;
      this.loading = undefined;
      // The twin that stays has had them.
      if (this.status.live) this.early = [];
      this.fail('error', error);
    }
  }

  private loadCode(): Promise<void> {
    return this.code.load().catch((cause: unknown) => Promise.reject(codeError(this.host, cause)));
  }

  goLive(twin: Kept | undefined): void {
    this.update({ twin, live: twin, playback: undefined, error: undefined, loading: false });
  }

  /** A changed model keeps the floor as it is. If that does not fit, it starts afresh only when nothing real is lost. */
  private carryOver(model: ModelInput): Kept | undefined {
    const { live, simulated } = this.status;
    try {
      return live?.withModel(model) as Kept | undefined;
    } catch (error) {
      if (this.told && !simulated) throw error;
      return undefined;
    }
  }
}
