import type { Forecast, Model, Twin } from '@shoptwin/core';
import { MILLISECONDS } from '@shoptwin/core/model/time.js';
import { max, quantile, sum } from 'd3-array';
import { html, nothing, type TemplateResult } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { filter, fromEvent, merge, switchMap, tap, throttleTime, type Observable } from 'rxjs';
import { toggleStyles } from '../shared/button-styles.js';
import { emit, toError } from '../shared/events.js';
import { counted } from '../shared/formats.js';
import { icon } from '../shared/icons.js';
import type { Body } from '../shared/lazy-body.js';
import { panelStyles } from '../shared/panel-styles.js';
import { header, progressBar, warningNotice } from '../shared/panel.js';
import { AT_RISK } from '@shoptwin/core/forecast/risk.js';
import type { Source } from '../shared/source.js';
import { Chart, ZOOM } from './chart.js';
import { probes, SERIES } from './palette.js';
import { rowsOf, type Row } from './rows.js';
import { failuresOf, type Failures } from './stoppages.js';
import { ganttStyles } from './styles.js';
import { describeBar } from './tip.js';
import type { TwinGantt } from './twin-gantt.js';

const SECONDS_BETWEEN = 5;
const REPLICATIONS = 200;
/** The least time between two buildings of the rows, in milliseconds. */
const ROWS_GAP = 250;
/** The part of the chart's width that is the past, until the user moves; and that of a shop with no future to show. */
const [PAST, MOSTLY_PAST] = [0.25, 0.9];

/** What is worked out once for each change of the twin or its forecast. */
interface Built {
  twin: Twin;
  by: string;
  now: number;
  rows: Row[];
  failures: Failures;
  operations: number;
}

export class Gantt implements Body {
  readonly styles = [panelStyles, toggleStyles, ganttStyles];
  result: Forecast | undefined;
  private error: Error | undefined;
  private chart: Chart | undefined;
  private built: Built | undefined;
  /** The time in view while the chart follows the present. */
  private span = 0;

  constructor(private readonly host: TwinGantt) {}

  private get past(): number {
    return this.host.status.hasNoFuture ? MOSTLY_PAST : PAST;
  }

  watch(source$: Observable<Source>): Observable<unknown> {
    const { host } = this;
    const foreseeable$ = source$.pipe(filter(({ status }) => !status.hasNoFuture));
    const forecasts = host.refresh(foreseeable$, SECONDS_BETWEEN, async ({ model, state }, signal) => {
      const { forecastChecked, parseOptions } = await host.engine();
      // Known jobs run on past the horizon, and no other figure is shown.
      const horizon = MILLISECONDS.h / MILLISECONDS[model.timeUnit];
      const defaults = { horizon, schedule: true, ...(!host.precision && { replications: REPLICATIONS }) };
      return forecastChecked(model, state, parseOptions(host.optionsFor(model, signal, defaults)));
    });
    const outcomes = forecasts.pipe(
      tap((outcome) => {
        if ('error' in outcome) return emit(host, 'twin-error', (this.error = toError(outcome.error)));
        [this.result, this.error] = [outcome.result, undefined];
        void host.updateComplete.then(() => emit(host, 'twin-result', outcome.result));
      }),
    );
    const changes = source$.pipe(
      switchMap((source) => source.follow(({ change$ }) => change$)),
      throttleTime(ROWS_GAP, undefined, { trailing: true }),
    );
    return merge(outcomes, changes, fromEvent(matchMedia('(prefers-color-scheme: dark)'), 'change')).pipe(
      tap(() => {
        this.built = undefined;
        host.requestUpdate();
      }),
    );
  }

  render(twin: Twin): TemplateResult {
    const { host, result } = this;
    const by = host.by === 'job' ? 'job' : 'machine';
    if (this.built?.twin !== twin || this.built.by !== by) {
      if (this.built && this.built.by !== by) this.span = 0;
      const rows = rowsOf(twin, result, by);
      const now = Date.parse(twin.state.at);
      this.built = { twin, by, now, rows, failures: failuresOf(twin), operations: operationsIn(rows) };
      this.fitSpan();
    }
    const { now, operations } = this.built;
    const facts = `${host.formats.full(now)} · ${counted(operations, 'operation')}${result || this.error || host.status.hasNoFuture ? '' : ' · simulating ahead…'}`;
    queueMicrotask(() => this.show(twin.model));
    return html`${header('Schedule', facts, this.renderTools(by), host.renderBadge())}
      ${progressBar('Forecasting', host.progress)} ${host.renderError(host.inputError ?? this.error)}
      ${result?.warnings.filter(({ code }) => code !== 'overloaded').map(({ message }) => warningNotice(message))}
      <div class="stage">
        <div
          class="card chart"
          part="chart"
          role="application"
          tabindex="0"
          aria-label="Schedule. Arrow keys move between operations, and plus and minus zoom."
          ${ref(this.attach)}
        >
          <canvas></canvas>
          <div class="spacer"></div>
          ${probes}
        </div>
        <div class="card tip" part="tip" role="status">
          ${this.chart?.focus ? describeBar(this.chart.focus.bar, now, host.formats) : nothing}
        </div>
      </div>
      ${legend(twin.model, by, !host.status.hasNoFuture)}`;
  }

  private renderTools(by: string): TemplateResult {
    const rows = (value: 'machine' | 'job', label: string): TemplateResult =>
      html`<button aria-pressed=${by === value} @click=${() => (this.host.by = value)}>${label}</button>`;
    const follow = (): void => {
      this.chart!.steered = false;
      this.host.requestUpdate();
    };
    return html`<div class="tools">
      <span class="joined" role="group" aria-label="Rows"
        >${rows('machine', 'Machines')}${rows('job', 'Jobs')}</span
      >
      <span class="joined">
        <button aria-label="Zoom out" @click=${() => this.chart!.zoom(1 / ZOOM)}>${icon('minus')}</button>
        <button aria-label="Zoom in" @click=${() => this.chart!.zoom(ZOOM)}>${icon('plus')}</button>
      </span>
      <button @click=${follow}>Now</button>
    </div>`;
  }

  private readonly attach = (box: Element | undefined): void => {
    if (!box || box === this.chart?.box) return;
    this.chart = new Chart(box as HTMLElement, {
      focused: () => this.host.requestUpdate(),
      picked: (focus) => this.host.select({ job: focus?.bar.job, machine: focus?.bar.machine }),
    });
  };

  /** Enough for most of what is expected, and for the finish of each job at risk. It changes only by leaps, so that the chart holds still. */
  private fitSpan(): void {
    const { rows, now } = this.built!;
    const ends = rows.flatMap(({ bars }) => bars.filter(({ outlook }) => outlook).map(({ to }) => to - now));
    const ages = rows.flatMap(({ bars }) => bars.slice(-20).map(({ from }) => now - from));
    const atRisk =
      max(rows, ({ finish, onTime = 1 }) => (finish && onTime < AT_RISK ? finish.likely[1] - now : 0)) ?? 0;
    const wanted =
      ends.length > 0
        ? (1.05 * Math.max(Math.min(max(ends)!, 1.35 * quantile(ends, 0.9)!), atRisk)) / (1 - PAST)
        : (quantile(ages, 0.5) ?? 0) / PAST;
    const span = wanted > 0 ? wanted : 8 * MILLISECONDS.h;
    if (!(span < 1.5 * this.span && span > this.span / 2)) this.span = span;
  }

  /** Hands the chart what the last render was of, and puts the tip beside its bar. */
  private show(model: Model): void {
    const { chart, built, host } = this;
    if (!chart || !built) return;
    const { formats, status } = host;
    const { rows, now, failures } = built;
    if (!chart.steered) chart.view.show(now - this.past * this.span, now + (1 - this.past) * this.span);
    chart.show({ model, now, isLive: !status.playback, rows, failures, formats, selected: status.selected });

    const { focus, view, box } = chart;
    const tip = box.nextElementSibling as HTMLElement;
    tip.classList.toggle('unseen', !focus);
    if (!focus) return;
    const [x] = view.boxOf(focus.bar, focus.row);
    const below = view.y(focus.row + 1) + 2;
    const fits = below + tip.offsetHeight < view.height || view.y(focus.row) < tip.offsetHeight;
    tip.style.setProperty(
      'left',
      `${Math.max(0, Math.min(Math.max(x, view.left), view.width - tip.offsetWidth))}px`,
    );
    tip.style.setProperty('top', `${fits ? below : view.y(focus.row) - tip.offsetHeight}px`);
  }
}

/** One that is under way has two bars, which meet at now. */
function operationsIn(rows: Row[]): number {
  return sum(rows, ({ bars }) =>
    sum(bars, ({ kind, open }) => +(kind !== 'setup' && !(open && kind === 'expected'))),
  );
}

function legend({ products, machines, calendars }: Model, by: string, hasFuture: boolean): TemplateResult {
  const key = (mark: string, label: string, wanted = true): unknown =>
    wanted ? html`<li><i class=${mark}></i><span>${label}</span></li>` : nothing;
  return html`<ul class="keys muted" part="legend">
    ${products.length <= SERIES ? products.map(({ id, name }, p) => key(`series-${p}`, name ?? id)) : key('series-0', 'Done, in the colour of its product')}
    ${key(
      'as-muted',
      'Setup',
      machines.some(({ setups }) => setups.length > 0),
    )}
    ${key('expected series-0', 'Expected of the jobs now in the shop; fainter is less sure', hasFuture)}
    ${key(
      'paused series-0',
      'Paused',
      machines.some(({ calendar, failures, stops }) => calendar || failures || stops.length > 0),
    )}
    ${key('closed', 'Off shift', calendars.length > 0)}
    ${key('finish as-muted', 'Finish, in 8 runs of 10', hasFuture && by === 'job')}
    ${key('due', 'Due', by === 'job')}
  </ul>`;
}
