import type { FaultKind, MappingInput, State, Twin, TwinEvent } from '@shoptwin/core';
import { ContextProvider } from '@lit/context';
import { html, type PropertyValues, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import {
  catchError,
  EMPTY,
  firstValueFrom,
  from,
  startWith,
  Subject,
  Subscription,
  switchMap,
  tap,
  type Observable,
  type Subscribable,
  type Unsubscribable,
} from 'rxjs';
import { emit, type Selection } from '../shared/events.js';
import { sourceContext, type Shown } from '../shared/source.js';
import { hostStyles } from '../shared/styles.js';
import { TwinElement } from '../shared/twin-element.js';
import { shopStyles } from './styles.js';

type Events = TwinEvent | readonly TwinEvent[];

/**
 * Follows a shop, and shares it with the tags inside.
 *
 * @slot - The views, and anything else.
 * @fires twin-change - The state, once for each burst of events.
 * @fires twin-select - What `select()` picks.
 * @fires twin-connection - Whether a feed's URL is connected, whenever that changes.
 * @fires twin-error - A bad model, state or feed, or a fault in an event.
 * @cssprop --twin-gap - The space between views.
 */
export class TwinShop extends TwinElement {
  static override styles = [hostStyles, shopStyles];

  /** "simulated" or a URL; or as a property, an observable or async iterable of events. Default: pushed events alone. */
  @property() feed?: string | Subscribable<Events> | AsyncIterable<Events> | null;
  /** MQTT topic filters, with commas between. With any, `feed` is a broker's WebSocket. */
  @property() topic?: string | null;
  /** A URL, or as a property the mapping itself. Default: payloads are events. */
  @property() mapping?: string | MappingInput | null;
  /** Seconds between requests to a URL that answers with JSON. Default: 5. */
  @property({ type: Number }) poll?: number | null;
  /** How many times faster than real time a simulated shop or a replay runs. Default: 1. */
  @property({ type: Number }) speed?: number | null;
  /** The seed of a simulated shop. Default: 1. */
  @property({ type: Number }) seed?: number | null;

  /** The live state once there is one, and after each push. It carries on across changes of `model` and `state`. */
  readonly state$: Observable<State> = this.source.inTurn(this.source.followLive((twin) => twin.state$));

  /** The twin that the views show, and what is picked in them: at once, and whenever either is replaced. */
  readonly shown$: Observable<Shown> = this.source.status$.asObservable();

  private readonly pushes = new Subject<void>();
  private readonly connections = new Subject<void>();
  private following: Unsubscribable = Subscription.EMPTY;
  private draining: AsyncIterable<Events> | undefined;
  private simulations = 0;

  constructor() {
    super();
    new ContextProvider(this, { context: sourceContext, initialValue: this.source });
    // So that it is there by the time that a model is. A failure is reported when one needs it.
    this.code.load().catch(() => undefined);
  }

  /** How many events have had each kind of fault, since `state` was last set. */
  get faults(): Record<FaultKind, number> {
    return { invalid: 0, repeated: 0, late: 0, contradictory: 0, ...this.source.status.live?.faults };
  }

  /** Whether the URL of `feed` is connected. Undefined for other feeds, and until the first try has ended. */
  get connected(): boolean | undefined {
    return this.source.status.connected;
  }

  /** Applies an event, or several. It never throws: a fault is reported by `twin-error`. */
  push(events: TwinEvent | readonly TwinEvent[]): void {
    const before = this.source.status.live?.now;
    this.source.push(events);
    // Signals mean nothing to a simulation, unless they move its clock.
    const onlySignals = [events].flat().every((event) => event?.type === 'signals');
    if (!onlySignals || this.source.status.live?.now !== before) this.pushes.next();
  }

  /** Picks a job, a machine or both, in every view. With neither, it clears the pick. */
  select({ job, machine }: Selection = {}): void {
    const selected = { job, machine };
    this.source.update({ selected });
    emit(this, 'twin-select', selected);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (this.hasUpdated) this.follow();
    this.connections.next();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.following.unsubscribe();
  }

  protected override updated(changed: PropertyValues): void {
    const settings = this.feed === 'simulated' ? ['speed', 'seed'] : ['topic', 'mapping', 'poll'];
    if (this.isConnected && ['feed', ...settings].some((name) => changed.has(name))) this.follow();
  }

  protected override render(): TemplateResult {
    return html`<slot></slot>`;
  }

  private follow(): void {
    const { feed, source } = this;
    this.following.unsubscribe();
    const simulated = feed === 'simulated';
    source.update({ simulated, speed: simulated ? (this.speed ?? 1) : undefined, feedError: undefined });
    if (simulated) {
      this.following = source
        .followLive((twin) =>
          source.each('held').pipe(switchMap((held) => (held ? EMPTY : this.simulate(twin)))),
        )
        .subscribe();
    } else if (typeof feed === 'string') {
      if (!feed) return;
      this.following = from(import('./live-feed.js'))
        .pipe(switchMap(({ liveFeed }) => liveFeed(this, source, feed)))
        .subscribe({ error: (error) => this.fail(error) });
    } else if (feed && 'subscribe' in feed) {
      this.following = feed.subscribe({
        next: (events) => source.push(events),
        error: (error) => this.fail(error),
      });
    } else if (feed && feed !== this.draining) {
      this.drain((this.draining = feed)).catch((error) => this.fail(error));
    }
  }

  /** An iterator cannot be started again, so off the page it is only paused. */
  private async drain(feed: AsyncIterable<Events>): Promise<void> {
    for await (const events of feed) {
      if (this.feed !== feed) {
        if (this.draining === feed) this.draining = undefined;
        break;
      }
      this.source.push(events);
      if (!this.isConnected) await firstValueFrom(this.connections);
    }
  }

  /** The simulation starts again from the twin after each push, so that it acts on what it is told. */
  private simulate(twin: Twin): Observable<unknown> {
    let began = performance.now();
    const isTaken = (id: string): boolean => twin.history.departures.get(id) !== undefined;
    return this.pushes.pipe(
      startWith(undefined),
      switchMap(() => {
        const options = { speed: this.speed ?? 1, seed: this.seed ?? 1, replication: -++this.simulations };
        return from(import('@shoptwin/core/feeds/simulated-feed.js')).pipe(
          switchMap(({ simulatedFeed }) =>
            simulatedFeed(twin.model, { ...options, began, state: twin.state, isTaken }),
          ),
          tap((events) => {
            began = performance.now();
            twin.push(events);
          }),
          catchError((error) => (this.fail(error), EMPTY)),
        );
      }),
    );
  }

  private fail(error: unknown): void {
    this.source.fail('feedError', error);
  }
}
