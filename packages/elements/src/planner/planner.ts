import type { Design, PlanOptions } from '@shoptwin/core';
import { designOf } from '@shoptwin/core/model/parse-model.js';
import { MILLISECONDS } from '@shoptwin/core/model/time.js';
import { usualSpan } from '@shoptwin/core/planner/usual-span.js';
import { runLatest } from '@shoptwin/core/workers/latest.js';
import { tryLayout } from '@shoptwin/core/workers/plan.js';
import { setWorkerUrl } from '@shoptwin/core/workers/pool.js';
import { html, nothing, type TemplateResult } from 'lit';
import {
  BehaviorSubject,
  combineLatest,
  distinctUntilChanged,
  EMPTY,
  map,
  Observable,
  Subject,
  switchMap,
} from 'rxjs';
import { toggleStyles } from '../shared/button-styles.js';
import { chartStyles } from '../shared/chart-styles.js';
import { emit, toError } from '../shared/events.js';
import { counted, duration, number } from '../shared/formats.js';
import { icon } from '../shared/icons.js';
import type { Body } from '../shared/lazy-body.js';
import { panelStyles } from '../shared/panel-styles.js';
import { header, panel, progressBar, warningNotice } from '../shared/panel.js';
import type { Source } from '../shared/source.js';
import { tables } from '../shared/table-styles.js';
import { misfitOf, withLayout } from './apply.js';
import { additionsPanel, partsOf, searchPanel } from './charts.js';
import { layout } from './layout.js';
import { loadsPanel } from './loads.js';
import { draftOf, keyOf, Search, type Draft } from './search.js';
import { plannerStyles } from './styles.js';
import type { TwinPlanner } from './twin-planner.js';

const OPTIONS = ['horizon', 'warmup', 'method', 'target', 'costs', 'evaluations', 'seed', 'workers'] as const;

export class Planner implements Body {
  readonly styles = [panelStyles, tables, chartStyles, toggleStyles, plannerStyles];
  search: Search | undefined;
  private source!: Source;
  /** What the user has picked or made. Until then the best so far is on show. */
  private picked: Draft | undefined;
  private error: Error | undefined;
  /** Why the draft on show was not applied. */
  private misfit: string | undefined;
  /** What applying did. It is said for as long as the twin has the line that was applied. */
  private applied: { line: string; message: string } | undefined;
  private readonly drafts = new Subject<Draft>();
  private readonly updates = new BehaviorSubject<void>(undefined);
  private restarts = 0;

  constructor(private readonly host: TwinPlanner) {
    host.addController({ hostUpdate: () => this.updates.next() });
  }

  /** A plan depends on the model alone, so neither events nor playback start another. */
  watch(source$: Observable<Source>): Observable<unknown> {
    const live$ = source$.pipe(switchMap((source) => (this.source = source).each('live')));
    return combineLatest([live$, this.updates]).pipe(
      map(([live]) => {
        const design = live && designOf(live.model);
        const options = design && this.optionsFor(design);
        return { design, options, key: JSON.stringify([options, this.restarts]) };
      }),
      distinctUntilChanged((a, b) => a.design === b.design && a.key === b.key),
      switchMap(({ design, options }) => {
        this.search = design?.lines.length ? new Search(design, options!) : undefined;
        this.picked = this.error = this.misfit = undefined;
        return this.search ? this.work(this.search) : EMPTY;
      }),
    );
  }

  private optionsFor({ lines, timeUnit }: Design): PlanOptions {
    const { host } = this;
    const given = OPTIONS.map((name) => [name, host[name] ?? undefined]).filter(
      ([, value]) => value !== undefined,
    );
    return {
      line: host.line || lines[0]?.id,
      ...usualSpan(timeUnit),
      ...Object.fromEntries(given),
    };
  }

  /** Runs the search, and simulates the user's drafts beside it. */
  private work(search: Search): Observable<never> {
    const { host } = this;
    return new Observable((subscriber) => {
      if (host.workerUrl) setWorkerUrl(host.workerUrl);
      void search
        .run(() => host.requestUpdate())
        .then(async () => {
          await host.updateComplete;
          if (subscriber.closed) return;
          if (search.error) emit(host, 'twin-error', search.error);
          if (search.plan) emit(host, 'twin-result', search.plan);
        });
      subscriber.add(() => search.cancel());
      return this.drafts
        .pipe(runLatest((draft, signal) => tryLayout(search.design, draft, { ...search.options, signal })))
        .subscribe((outcome) => {
          if ('result' in outcome) outcome.input.trial = outcome.result;
          else emit(host, 'twin-error', (this.error = toError(outcome.error)));
          host.requestUpdate();
        });
    });
  }

  render(): TemplateResult {
    const { host, search } = this;
    if (!search)
      return html`${header('Line planner', undefined)}${host.renderError()}
        <div class="placeholder" part="empty">
          ${icon('idle')}<slot name="empty">This model has no lines, so there is nothing to plan.</slot>
        </div>`;
    const { design, options, now, progress, status } = search;
    const span = duration(options.horizon * MILLISECONDS[design.timeUnit]);
    const facts =
      now &&
      `${now.line.id} · ${counted(now.line.stations.length, 'station')} · ${counted(now.line.robots, 'robot')} · parts in ${span}`;
    const share = status === 'running' ? (progress ? progress.done / progress.total : 0) : undefined;
    return html`${header('Line planner', facts, this.tools(search))} ${progressBar('Planning', share)}
    ${host.renderError(host.inputError ?? search.error ?? this.error)}
    ${now && status !== 'failed' ? this.panels(search, now) : nothing}`;
  }

  private tools(search: Search): TemplateResult {
    const { host } = this;
    const { design, options } = search;
    const isRunning = search.status === 'running';
    const valueOf = ({ target }: Event): string => (target as HTMLInputElement).value;
    const lines = html`<label
      >Line
      <select @change=${(event: Event) => (host.line = valueOf(event))}>
        ${design.lines.map(({ id }) => html`<option .value=${id} .selected=${id === options.line}>${id}</option>`)}
      </select></label
    >`;
    const toggle = (): void => {
      if (isRunning) search.cancel();
      else this.restarts++;
      host.requestUpdate();
    };
    return html`<div class="tools">
      ${design.lines.length > 1 ? lines : nothing}
      <label
        >Target
        <input
          type="number"
          min="1"
          placeholder="None"
          .value=${`${host.target ?? ''}`}
          @change=${(event: Event) => (host.target = valueOf(event) ? Number(valueOf(event)) : undefined)}
      /></label>
      <button @click=${toggle}>${isRunning ? 'Cancel' : 'Search again'}</button>
    </div>`;
  }

  private panels(search: Search, now: Draft): TemplateResult {
    const { best, plan, options } = search;
    const shown = this.picked ?? best ?? now;
    const isNow = keyOf(shown) === keyOf(now);
    const drawing = layout(shown, now.line, (allocation) => {
      this.show(draftOf(shown, allocation));
      this.drafts.next(this.picked!);
    });
    const body = html`<div class="tools">
        <p class="output" role="status" aria-busy=${search.status === 'running' && !this.picked}>
          ${outputOf(shown, now, options.target)}
        </p>
        <div class="joined">
          <button aria-pressed=${shown === now} @click=${() => this.show(now)}>As it is</button>
          <button aria-pressed=${shown === best} ?disabled=${!best} @click=${() => this.show(undefined)}>
            Best found
          </button>
        </div>
        <button class="apply" aria-disabled=${isNow} @click=${() => isNow || this.apply(shown)}>
          Apply to the twin
        </button>
      </div>
      <div role="status" part="outcome" class="outcome">${this.outcome(shown)}</div>
      ${drawing}`;
    return html`${panel('layout', 'Processes and robots', 'Drag a boundary, or move it with the arrow keys', body)}
      <div class="panels">
        ${loadsPanel(now, shown)} ${searchPanel(search)}
        ${plan?.additions ? additionsPanel(plan.additions, options.target!, shown.trial, (point) => this.show(draftOf(point, point.allocation, point))) : nothing}
      </div>`;
  }

  private outcome(shown: Draft): TemplateResult | typeof nothing {
    const { misfit, applied } = this;
    const { simulated } = this.source.status;
    if (misfit) {
      const cause = `Not applied, as the parts now on the floor do not fit this plan: ${misfit}`;
      if (!simulated) return warningNotice(`${cause} Apply it when the line has run empty.`);
      const restart = html`<button @click=${() => this.apply(shown, true)}>Apply and restart</button>`;
      return warningNotice(
        `${cause} The simulation can start again, without its parts and its history.`,
        html`<div class="tools">${restart}</div>`,
      );
    }
    return applied?.line === keyOf(this.search!.now!)
      ? html`<div class="notice good">${icon('check')}<span>${applied.message}</span></div>`
      : nothing;
  }

  private show(draft: Draft | undefined): void {
    this.picked = draft;
    this.misfit = this.applied = this.error = undefined;
    this.host.requestUpdate();
  }

  private apply(draft: Draft, mayRestart = false): void {
    const { host, source } = this;
    const live = source.status.live!;
    const design = withLayout(this.search!.design, draft);
    const misfit = misfitOf(live, design);
    // The search may yet find better, and the user's answer must be about this one.
    this.show(draft);
    if (misfit && !mayRestart) return void (this.misfit = misfit);
    const message = misfit
      ? 'Applied. The simulation has started again.'
      : 'Applied. The twin keeps its parts and its history.';
    this.applied = { line: keyOf(draft), message };
    source.adopt(design);
    emit(host, 'twin-apply', design);
  }
}

function outputOf({ trial }: Draft, now: Draft, target: number | undefined): TemplateResult {
  if (!trial) return html`<strong>…</strong> parts`;
  const { mean } = trial.output;
  const before = now.trial?.output.mean ?? mean;
  const change =
    before > 0 && mean !== before
      ? html`<span class="pill ${mean > before ? 'good' : 'bad'}"
          >${mean > before ? '+' : '−'}${number(100 * Math.abs(mean / before - 1), 1)}% on
          ${number(before)}</span
        >`
      : nothing;
  const verdict =
    target === undefined
      ? nothing
      : html`<span class="pill ${mean >= target ? 'good' : 'warn'}"
          >Target ${mean >= target ? 'met' : 'not met'}</span
        >`;
  return html`<strong>${partsOf(trial)}</strong> parts ${change} ${verdict}`;
}
