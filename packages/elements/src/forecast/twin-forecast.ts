import type { Forecast, Progress, Twin } from '@shoptwin/core';
import { inSlices, pause } from '@shoptwin/core/forecast/slices.js';
import { nonNegative, parse } from '@shoptwin/core/model/fields.js';
import { MILLISECONDS } from '@shoptwin/core/model/time.js';
import { runLatest, type Outcome } from '@shoptwin/core/workers/latest.js';
import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import {
  auditTime,
  BehaviorSubject,
  combineLatest,
  concatMap,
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
import { emit, toError } from '../shared/events.js';
import { counted, duration, number } from '../shared/formats.js';
import { icon } from '../shared/icons.js';
import type { Source } from '../shared/source.js';
import { hostStyles, viewStyles } from '../shared/styles.js';
import { TwinView } from '../shared/twin-view.js';
import { headlines } from './headlines.js';
import { jobsPanel } from './jobs.js';
import { outputPanel } from './output.js';
import { responsePanel } from './response.js';
import { layout } from './styles/layout.js';
import { marks } from './styles/marks.js';
import { tables } from './styles/tables.js';
import { utilizationPanel } from './utilization.js';

const OPTIONS = ['horizon', 'warmup', 'replications', 'dayLength', 'cap', 'seed', 'workers'] as const;
const DEFAULT_DAYS = 30;
/** Data older than this is marked, in milliseconds. */
const STALE = 5 * MILLISECONDS.min;
/** Rows that a list shows at first, and that each "Show more" adds. */
const ROWS = 25;
const PANELS = 4;

/** A twin, and when it last heard from its shop by the page's clock. */
interface Heard {
  twin: Twin;
  at: number;
}

/**
 * When each job will finish, and what the coming days hold. It follows its shop, or works alone with a `model`.
 *
 * @slot heading - Replaces "Forecast".
 * @slot actions - Goes at the end of the header.
 * @slot loading - Shown until the first forecast.
 * @slot empty - Shown while there is no model.
 * @slot error - Replaces an error's message.
 * @fires twin-result - Each finished forecast.
 * @fires twin-error - A bad model, state or option.
 * @csspart frame - Everything.
 * @csspart header
 * @csspart age - The age of the data.
 * @csspart warning
 * @csspart figures - The headline figures, each of which is a `figure`.
 * @csspart panel - Each of `jobs`, `utilization`, `output` and `response`.
 */
export class TwinForecast extends TwinView {
  static override styles = [hostStyles, viewStyles, layout, tables, marks];

  /** In the model's time unit. Default: 30 days. */
  @property({ type: Number }) horizon?: number | null;
  @property({ type: Number }) warmup?: number | null;
  @property({ type: Number }) replications?: number | null;
  @property({ type: Number, attribute: 'day-length' }) dayLength?: number | null;
  @property({ type: Number }) cap?: number | null;
  @property({ type: Number }) seed?: number | null;
  @property({ type: Number }) workers?: number | null;
  /** The least seconds between refreshes. Default: 1. Alone with a `state` URL, it fetches that again this often. */
  @property({ type: Number }) every?: number | null;
  /** Where `worker.js` is served, if not beside the script. */
  @property({ attribute: 'worker-url' }) workerUrl?: string | null;

  @state() private shown?: { result: Forecast; heardAt: number };
  @state() private error?: Error;
  /** The share done of a forecast that is running. */
  @state() private progress?: number;
  @state() private rows = ROWS;
  @state() private panels = 0;
  private readonly settings = new BehaviorSubject<void>(undefined);

  /** The forecast on show. */
  get result(): Forecast | undefined {
    return this.shown?.result;
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('every') || OPTIONS.some((option) => changed.has(option))) this.settings.next();
  }

  protected watch(source$: Observable<Source>): Observable<unknown> {
    const forecasts = combineLatest([source$, this.settings]).pipe(
      switchMap(([source]) => {
        const gap = 1000 * Math.min(this.every ?? 1, 1e6) || 0;
        const outcomes = source
          .follow((twin) => heardFrom(twin, gap))
          .pipe(
            runLatest(({ twin }, signal) => this.run(twin, signal)),
            concatMap((outcome) => this.show(outcome)),
          );
        const polls = source === this.source && (this.every ?? 0) > 0;
        return polls ? merge(outcomes, interval(gap).pipe(tap(() => source.refresh()))) : outcomes;
      }),
    );
    // The age on show grows by itself.
    return merge(forecasts, interval(1000).pipe(tap(() => this.requestUpdate())));
  }

  private async run({ model, state }: Twin, signal: AbortSignal): Promise<Forecast> {
    const { forecastChecked, parseOptions, setWorkerUrl } = await import('../shared/engine.js');
    if (this.workerUrl) setWorkerUrl(this.workerUrl);
    parse('every attribute', nonNegative, this.every ?? 1);
    const day = this.dayLength ?? MILLISECONDS.d / MILLISECONDS[model.timeUnit];
    const given = Object.fromEntries(OPTIONS.map((option) => [option, this[option] ?? undefined]));
    const onProgress = ({ done, total }: Progress): void => void (this.progress = done / total);
    const options = parseOptions({
      ...given,
      horizon: this.horizon ?? DEFAULT_DAYS * day,
      signal,
      onProgress,
    });
    const [result] = await Promise.all([
      forecastChecked(model, state, options),
      inSlices(this.formats.warmUp()),
    ]);
    return result;
  }

  private async show(outcome: Outcome<Heard, Forecast>): Promise<void> {
    this.progress = undefined;
    if ('error' in outcome) return emit(this, 'twin-error', (this.error = toError(outcome.error)));
    await pause();
    this.error = undefined;
    this.shown = { result: outcome.result, heardAt: outcome.input.at };
    await this.updateComplete;
    // The first forecast is built and laid out a panel at a time, so that it never holds the page for long.
    for (; this.panels < PANELS; await this.updateComplete) {
      await pause();
      this.getBoundingClientRect();
      await pause();
      this.panels++;
    }
    emit(this, 'twin-result', outcome.result);
  }

  protected override async scheduleUpdate(): Promise<void> {
    // Keeps the first render out of the task that evaluates the script.
    if (!this.hasUpdated) await pause();
    await super.scheduleUpdate();
  }

  protected override render(): TemplateResult {
    const { formats, rows, progress } = this;
    const result = this.status.twin && this.result;
    const error = this.inputError ?? this.error;
    const placeholder = error ? nothing : this.renderPlaceholder('Simulating ahead…');
    return html`<div class="frame" part="frame">
      <header part="header">
        <div class="titles">
          <h2><slot name="heading">Forecast</slot></h2>
          ${result ? html`<p class="muted">${this.describe(result)}</p>` : nothing}
        </div>
        ${result ? this.renderAge(result) : nothing}
        <slot name="actions"></slot>
      </header>
      ${progress === undefined ? nothing : html`<progress aria-label="Forecasting" .value=${progress}></progress>`}
      ${this.renderError(error)}
      ${result ? guard([result, formats, rows, this.panels], () => this.renderResult(result)) : placeholder}
    </div>`;
  }

  private describe({ at, horizon, warmup, dayLength, timeUnit, replications }: Forecast): string {
    const unit = MILLISECONDS[timeUnit];
    const days =
      counted(horizon / dayLength, 'day') +
      (dayLength * unit === MILLISECONDS.d ? '' : ` of ${duration(dayLength * unit)}`);
    const span = horizon >= dayLength ? days : duration(horizon * unit);
    return `${span} from ${this.formats.full(Date.parse(at!) + warmup * unit)} · ${number(replications)}\u00a0runs`;
  }

  private renderAge({ at }: Forecast): TemplateResult {
    const { heardAt } = this.shown!;
    // A simulated shop, or one whose clock is ahead of the page's, is as old as the last word from it.
    const age = Date.now() - (this.status.simulated ? heardAt : Math.min(heardAt, Date.parse(at!)));
    return html`<span class="pill ${age > STALE ? 'warn' : ''}" part="age">
      ${icon(age > STALE ? 'warning' : 'clock')}Data from ${duration(Math.max(age, 1000))} ago
    </span>`;
  }

  private renderResult(result: Forecast): TemplateResult {
    const list = { rows: this.rows, showMore: () => (this.rows += ROWS) };
    const panels = [
      () => jobsPanel(result, this.formats, list),
      () => utilizationPanel(result, list),
      () => outputPanel(result),
      () => responsePanel(result),
    ];
    return html`${result.warnings.map(
        ({ message }) =>
          html`<div class="notice warn" part="warning">${icon('warning')}<span>${message}</span></div>`,
      )}
      ${headlines(result, this.formats)}
      <div class="panels">${panels.slice(0, this.panels).map((panel) => panel())}</div>`;
  }
}

/** The twin at once, and then after its changes, at most once in each `gap` milliseconds. */
function heardFrom(twin: Twin, gap: number): Observable<Heard> {
  const changes = twin.change$.pipe(
    skip(1),
    throttleTime(gap, undefined, { leading: true, trailing: true }),
    auditTime(0),
  );
  return changes.pipe(
    startWith(undefined),
    map(() => ({ twin, at: twin.changedAt })),
  );
}
