import type { ForecastOptions, Model, Progress, State, Twin } from '@shoptwin/core';
import { inSlices } from '@shoptwin/core/work/slices.js';
import { nonNegative, parse } from '@shoptwin/core/model/fields.js';
import { MILLISECONDS } from '@shoptwin/core/model/time.js';
import { runLatest, type Outcome } from '@shoptwin/core/workers/latest.js';
import type { nothing, PropertyValues, TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import {
  auditTime,
  BehaviorSubject,
  combineLatest,
  ignoreElements,
  interval,
  map,
  merge,
  skip,
  startWith,
  switchMap,
  tap,
  throttleTime,
  type Observable,
} from 'rxjs';
import type { Shown, Source } from './source.js';
import type { Twinlike } from './twin-code.js';
import { TwinView } from './twin-view.js';

const OPTIONS = [
  'horizon',
  'warmup',
  'replications',
  'precision',
  'dayLength',
  'cap',
  'seed',
  'workers',
] as const;
const DEFAULT_DAYS = 30;

/** A twin at one state, and when it last heard from its shop by the page's clock. */
export interface Heard {
  twin: Twinlike;
  model: Model;
  state: State;
  at: number;
  /** Set if the twin is not the live one. */
  playback: Shown['playback'];
}

/** A view that simulates ahead of its twin, and does so again as the twin moves on. */
export abstract class ForecastView<Kept extends Twinlike = Twin> extends TwinView<Kept> {
  /** In the model's time unit. Default: 30 days. */
  @property({ type: Number }) horizon?: number | null;
  @property({ type: Number }) warmup?: number | null;
  @property({ type: Number }) replications?: number | null;
  @property({ type: Number }) precision?: number | null;
  @property({ type: Number, attribute: 'day-length' }) dayLength?: number | null;
  @property({ type: Number }) cap?: number | null;
  @property({ type: Number }) seed?: number | null;
  @property({ type: Number }) workers?: number | null;
  /** The least seconds between refreshes. Alone with a `state` URL, it fetches that again this often. */
  @property({ type: Number }) every?: number | null;
  /** Where `worker.js` is served, if not beside the script; or a worker entry of your own. */
  @property({ attribute: 'worker-url' }) workerUrl?: string | null;

  /** The share done of the work that is running. @internal */
  @state() progress?: number;
  /** That of the latest result, which stays on show until the next is ready. */
  private resultPlayback: Shown['playback'];
  private readonly settings = new BehaviorSubject<void>(undefined);

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('every') || OPTIONS.some((option) => changed.has(option))) this.restart();
  }

  /** Has the work done again at once. @internal */
  restart(): void {
    this.settings.next();
  }

  /** Runs a task for the twin at once, and after its changes; `seconds` is the default of `every`. @internal */
  refresh<Result>(
    source$: Observable<Source<Kept>>,
    seconds: number,
    task: (heard: Heard, signal: AbortSignal) => Promise<Result>,
  ): Observable<Outcome<Heard, Result>> {
    return combineLatest([source$, this.settings]).pipe(
      switchMap(([source]) => {
        const gap = 1000 * Math.min(this.every ?? seconds, 1e6) || 0;
        const outcomes = source
          .follow((twin) => heardFrom(twin, source.status.playback, gap))
          .pipe(
            runLatest(
              async (heard, signal) =>
                (await Promise.all([task(heard, signal), inSlices(this.formats.warmUp())]))[0],
            ),
            tap((outcome) => {
              this.progress = undefined;
              if ('result' in outcome) this.resultPlayback = outcome.input.playback;
            }),
          );
        const polls = source === this.source && (this.every ?? 0) > 0;
        return polls
          ? merge(
              outcomes,
              interval(gap).pipe(
                tap(() => source.refresh()),
                ignoreElements(),
              ),
            )
          : outcomes;
      }),
    );
  }

  /** @internal */
  override renderBadge(): TemplateResult | typeof nothing {
    return super.renderBadge(this.status.playback ?? this.resultPlayback);
  }

  /** @internal */
  async engine(): Promise<typeof import('./forecaster.js')> {
    const engine = await import('./forecaster.js');
    if (this.workerUrl) engine.setWorkerUrl(this.workerUrl);
    return engine;
  }

  /** The options that the attributes give, over any `defaults` of the view's own. @internal */
  optionsFor(model: Model, signal: AbortSignal, defaults: Partial<ForecastOptions> = {}): ForecastOptions {
    parse('every attribute', nonNegative, this.every ?? 1);
    const day = this.dayLength ?? MILLISECONDS.d / MILLISECONDS[model.timeUnit];
    const given = OPTIONS.flatMap((option) =>
      this[option] === undefined || this[option] === null ? [] : [[option, this[option]] as const],
    );
    const onProgress = ({ done, total }: Progress): void => void (this.progress = done / total);
    return { horizon: DEFAULT_DAYS * day, ...defaults, ...Object.fromEntries(given), signal, onProgress };
  }
}

/** The twin at once, and then after its changes, at most once in each `gap` milliseconds. */
function heardFrom(twin: Twinlike, playback: Heard['playback'], gap: number): Observable<Heard> {
  const changes = twin.change$.pipe(
    skip(1),
    throttleTime(gap, undefined, { leading: true, trailing: true }),
    auditTime(0),
  );
  return changes.pipe(
    startWith(undefined),
    map(() => ({ twin, model: twin.model, state: twin.state, at: twin.changedAt, playback })),
  );
}
