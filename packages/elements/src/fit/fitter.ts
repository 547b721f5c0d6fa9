import type { Fit } from '@shoptwin/core';
import { runLatest } from '@shoptwin/core/workers/latest.js';
import { html, nothing, type TemplateResult } from 'lit';
import { defer, startWith, Subject, switchMap, of, tap, type Observable } from 'rxjs';
import { chartStyles } from '../shared/chart-styles.js';
import { emit, toError } from '../shared/events.js';
import { counted } from '../shared/formats.js';
import { panelStyles } from '../shared/panel-styles.js';
import { errorNotice, header, loadingNotice, warningNotice } from '../shared/panel.js';
import { tables } from '../shared/table-styles.js';
import { analyse, type Analysis, type Entered } from './analyse.js';
import { Entry } from './entry.js';
import { estimatePanel, histogramPanel, qqPanel } from './plots.js';
import { rankingPanel } from './ranking.js';
import { inPlainWords } from './reading-form.js';
import { fitStyles } from './styles.js';
import { summaryPanel } from './summary.js';
import type { TwinFit } from './twin-fit.js';
import { verdictCard } from './verdict.js';

export class Fitter {
  readonly styles = [panelStyles, tables, chartStyles, ...fitStyles];
  private analysis: Analysis | undefined;
  private entered: Entered | undefined;
  private error: Error | undefined;
  private busy = false;
  /** The candidate whose curves are on show. */
  private chosen = 0;
  private readonly restarts = new Subject<void>();
  private readonly entry = new Entry(
    (entered) => {
      this.entered = entered;
      this.restarts.next();
    },
    () => this.host.requestUpdate(),
  );

  constructor(private readonly host: TwinFit) {}

  get result(): Analysis['result'] | undefined {
    return this.analysis?.result;
  }

  restart(hasNewSamples: boolean): void {
    if (hasNewSamples) this.entered = undefined;
    this.restarts.next();
  }

  watch(): Observable<unknown> {
    const { host } = this;
    // Each input has a run of its own, which the next cancels: a fit of older data is of no use.
    const run = defer(() => {
      this.busy = true;
      host.requestUpdate();
      return of(this.entered).pipe(runLatest((entered, signal) => analyse(host, entered, signal)));
    });
    return this.restarts.pipe(
      startWith(undefined),
      switchMap(() => run),
      tap((outcome) => {
        this.busy = false;
        this.error = 'error' in outcome ? toError(outcome.error) : undefined;
        this.analysis = 'result' in outcome ? outcome.result : undefined;
        const { result, error } = this;
        this.chosen = Math.max(0, result?.candidates.findIndex(({ fits }) => fits) ?? 0);
        host.requestUpdate();
        if (error) emit(host, 'twin-error', error);
        if (result) void host.updateComplete.then(() => emit(host, 'twin-result', result));
      }),
    );
  }

  render(): TemplateResult {
    const { host, analysis, entered, error, busy } = this;
    const asks = !host.samples;
    const waiting = busy && (entered || !asks) ? loadingNotice('Fitting…') : nothing;
    return html`${header('Fit a distribution', this.describe())}
    ${asks ? this.entry.render(entered, error) : nothing} ${errorNotice(error && inPlainWords(error, asks))}
    ${analysis ? html`<div class="results" aria-busy=${busy}>${this.renderResult(analysis.result)}</div>` : waiting}`;
  }

  private renderResult(result: Analysis['result']): TemplateResult {
    // The verdict says when nothing fits.
    const warnings = result.warnings.filter(({ code }) => code !== 'nothing-fits');
    return html`${verdictCard(result)} ${warnings.map(({ message }) => warningNotice(message))}
    ${'summary' in result ? this.renderSteps(result) : estimatePanel(result.recommended)}`;
  }

  private renderSteps(result: Fit): TemplateResult {
    const { candidates, summary } = result;
    const chosen = candidates[this.chosen];
    const choose = (index: number): void => {
      this.chosen = index;
      this.host.requestUpdate();
    };
    if (!chosen || typeof chosen.distribution === 'number') return summaryPanel(summary);
    return html`${summaryPanel(summary)}
      <div class="steps">
        ${histogramPanel(result, chosen)} ${qqPanel(chosen)} ${rankingPanel(candidates, chosen, choose)}
      </div>`;
  }

  private describe(): string {
    const { result, origin = [], empty = 0 } = this.analysis ?? {};
    if (!result) return 'Turn observed times into a duration for a model';
    if (!('summary' in result)) return 'From three estimates';
    const { count, censored, tested } = result.summary;
    const facts = [
      counted(count, 'value'),
      censored > 0 && counted(censored, 'more unfinished', 'more unfinished'),
      empty > 0 && `${counted(empty, 'empty row')} left out`,
      tested < count + censored && `${counted(tested, 'random value')} tested`,
    ];
    return [...origin, ...facts].filter(Boolean).join(' · ');
  }
}
