import type { Drift, Forecast, Model, TrackRecord } from '@shoptwin/core';
import { hasLogistics } from '@shoptwin/core/model/parse-model.js';
import { pause } from '@shoptwin/core/work/slices.js';
import { MILLISECONDS } from '@shoptwin/core/model/time.js';
import type { Outcome } from '@shoptwin/core/workers/latest.js';
import { html, nothing, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { auditTime, concatMap, interval, merge, switchMap, tap, throttleTime, type Observable } from 'rxjs';
import { emit, toError } from '../shared/events.js';
import { ForecastView, type Heard } from '../shared/forecast-view.js';
import { duration, horizonOf, number } from '../shared/formats.js';
import { icon } from '../shared/icons.js';
import { panelStyles } from '../shared/panel-styles.js';
import { header, progressBar, warningNotice } from '../shared/panel.js';
import type { Source } from '../shared/source.js';
import { hostStyles, viewStyles } from '../shared/styles.js';
import { tables } from '../shared/table-styles.js';
import { snapshotCode, type TwinCode, type Twinlike } from '../shared/twin-code.js';
import { headlines } from './headlines.js';
import { jobsPanel } from './jobs.js';
import { outputPanel } from './output.js';
import { responsePanel } from './response.js';
import { details } from './styles/details.js';
import { layout } from './styles/layout.js';
import { marks } from './styles/marks.js';
import { utilizationPanel } from './utilization.js';

/** Data older than this is marked, in milliseconds. */
const STALE = 5 * MILLISECONDS.min;
/** Rows that a list shows at first, and that each "Show more" adds. */
const ROWS = 25;
const PANELS = 4;

/** The least time between looks for drift, which read the whole history, in milliseconds. */
const DRIFT_GAP = 5000;

interface Shown {
  result: Forecast;
  /** Undefined unless it is of the live shop. */
  heardAt: number | undefined;
  /** Undefined for a twin that gets no events. */
  record: TrackRecord | undefined;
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
 * @fires twin-select - A job that the user opens.
 * @fires twin-refit - The refitted model, when the user takes it.
 * @fires twin-error - A bad model, state or option.
 * @csspart frame - Everything.
 * @csspart header
 * @csspart badge - Says that the past or a simulated future is on show.
 * @csspart age - The age of the data.
 * @csspart warning
 * @csspart figures - The headline figures, each of which is a `figure`.
 * @csspart panel - Each of `jobs`, `utilization`, `output`, `response`, `orders`, `lines`, `targets` and `track-record`.
 * @csspart search - The box that finds a job.
 * @csspart breakdown - Where the open job's time goes.
 * @csspart drift
 */
export class TwinForecast extends ForecastView<Twinlike> {
  static override styles = [hostStyles, viewStyles, panelStyles, layout, tables, marks, details];

  @state() private shown?: Shown;
  @state() private drift?: Drift;
  @state() private error?: Error;
  @state() private rows = ROWS;
  @state() private sought = '';
  @state() private panels = 0;
  /** Loaded beside the first forecast that can need them. */
  private extras?: typeof import('./extras.js');

  /** The forecast on show. */
  get result(): Forecast | undefined {
    return this.shown?.result;
  }

  /** Alone, it gets no events. @internal */
  protected override get code(): TwinCode<Twinlike> {
    return snapshotCode;
  }

  protected override watch(source$: Observable<Source<Twinlike>>): Observable<unknown> {
    // Fetched beside the shop rather than after it. The forecast reports a failure.
    import('../shared/forecaster.js').catch(() => undefined);
    const forecasts = this.refresh(source$, 1, async (heard, signal) => {
      const [result] = await Promise.all([this.forecast(heard, signal), this.loadExtras(heard.model)]);
      return result;
    });
    const looksForDrift = source$.pipe(
      switchMap((source) =>
        source.followLive((twin) =>
          twin.change$.pipe(
            throttleTime(DRIFT_GAP, undefined, { trailing: true }),
            auditTime(0),
            tap(() => (this.drift = twin.drift?.())),
          ),
        ),
      ),
    );
    // The age on show grows by itself.
    return merge(
      forecasts.pipe(concatMap((outcome) => this.show(outcome))),
      looksForDrift,
      interval(1000).pipe(tap(() => this.requestUpdate())),
    );
  }

  private async forecast({ model, state }: Heard, signal: AbortSignal): Promise<Forecast> {
    const { forecastChecked, parseOptions } = await this.engine();
    return forecastChecked(model, state, parseOptions(this.optionsFor(model, signal)));
  }

  private async loadExtras(model: Model): Promise<void> {
    if (model.targets || hasLogistics(model) || !this.model) this.extras ??= await import('./extras.js');
  }

  private async show(outcome: Outcome<Heard, Forecast>): Promise<void> {
    if ('error' in outcome) return emit(this, 'twin-error', (this.error = toError(outcome.error)));
    const { twin, state, at, playback } = outcome.input;
    await pause();
    if (!playback) twin.keep?.(outcome.result, state);
    await pause();
    this.error = undefined;
    const record = this.model ? undefined : this.status.live?.trackRecord?.();
    this.shown = { result: outcome.result, heardAt: playback ? undefined : at, record };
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
    const { formats, rows, shown, drift, status } = this;
    const result = status.twin && this.result;
    const error = this.inputError ?? this.error;
    const placeholder = error ? nothing : this.renderPlaceholder('Simulating ahead…');
    return html`<div class="frame" part="frame">
      ${header('Forecast', result && this.describe(result), result && this.renderAge(result), this.renderBadge())}
      ${progressBar('Forecasting', this.progress)} ${this.renderError(error)}
      ${result && drift ? this.extras?.driftNotice(drift, () => this.refit(drift)) : nothing}
      ${result ? guard([shown, formats, rows, status.selected, this.sought, this.panels], () => this.renderResult(shown!)) : placeholder}
    </div>`;
  }

  private refit({ model }: Drift): void {
    this.drift = undefined;
    this.shownSource.adopt(model);
    emit(this, 'twin-refit', model);
  }

  private describe(result: Forecast): string {
    const { at, warmup, timeUnit, replications } = result;
    const from = this.formats.full(Date.parse(at!) + warmup * MILLISECONDS[timeUnit]);
    return `${horizonOf(result)} from ${from} · ${number(replications)}\u00a0runs`;
  }

  private renderAge({ at }: Forecast): TemplateResult | undefined {
    const { heardAt } = this.shown!;
    if (heardAt === undefined || this.status.playback) return undefined;
    // A simulated shop, or one whose clock is ahead of the page's, is as old as the last word from it.
    const age = Date.now() - (this.status.simulated ? heardAt : Math.min(heardAt, Date.parse(at!)));
    return html`<span class="pill ${age > STALE ? 'warn' : ''}" part="age">
      ${icon(age > STALE ? 'warning' : 'clock')}Data from ${duration(Math.max(age, 1000))} ago
    </span>`;
  }

  private renderResult({ result, record }: Shown): TemplateResult {
    const { formats } = this;
    const list = { rows: this.rows, showMore: () => (this.rows += ROWS) };
    const choice = {
      selected: this.status.selected,
      select: (job?: string) => this.select({ job }),
      sought: this.sought,
      seek: (text: string) => (this.sought = text),
    };
    const panels = [
      () => jobsPanel(result, formats, list, choice),
      () => utilizationPanel(result, list, choice.selected?.machine),
      () => outputPanel(result),
      () => responsePanel(result),
    ];
    const extras = [
      result.targets.length > 0 && this.extras?.targetsPanel(result, formats),
      record && this.extras?.trackRecordPanel(record, result.timeUnit),
    ].filter(Boolean);
    const logistics = [
      result.orders.length > 0 && this.extras?.ordersPanel(result, formats, list),
      result.lines.length + result.agvs.length > 0 && this.extras?.linesPanel(result, list),
    ].filter(Boolean);
    return html`${result.warnings.map(({ message }) => warningNotice(message))} ${headlines(result, formats)}
      ${logistics.length > 0 ? html`<div class="extras">${logistics}</div>` : nothing}
      <div class="panels">${panels.slice(0, this.panels).map((panel) => panel())}</div>
      ${this.panels === PANELS && extras.length > 0 ? html`<div class="extras">${extras}</div>` : nothing}`;
  }
}
