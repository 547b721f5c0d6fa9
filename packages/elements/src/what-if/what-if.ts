import type { BottleneckResult, Comparison, Scenario, Twin } from '@shoptwin/core';
import { byRisk } from '@shoptwin/core/forecast/risk.js';
import { scenariosSchema } from '@shoptwin/core/forecast/scenarios/schema.js';
import { parse } from '@shoptwin/core/model/fields.js';
import { InputError } from '@shoptwin/core/model/input-error.js';
import { findBottleneck } from '@shoptwin/core/workers/bottleneck.js';
import { compare } from '@shoptwin/core/workers/compare.js';
import { runLatest } from '@shoptwin/core/workers/latest.js';
import { greatest, rollup } from 'd3-array';
import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { distinctUntilChanged, map, merge, Subject, switchMap, tap, type Observable } from 'rxjs';
import { emit, toError } from '../shared/events.js';
import type { Heard } from '../shared/forecast-view.js';
import { horizonOf, number } from '../shared/formats.js';
import { icon } from '../shared/icons.js';
import type { Body } from '../shared/lazy-body.js';
import { panelStyles } from '../shared/panel-styles.js';
import { header, progressBar, warningNotice } from '../shared/panel.js';
import { fetchJson } from '../shared/resolve-inputs.js';
import type { Source } from '../shared/source.js';
import { tables } from '../shared/table-styles.js';
import { editor, letterOf } from './editor.js';
import { measureChoice } from './inputs.js';
import { KINDS, summaryOf, type Context } from './kinds.js';
import { bottleneckPanel, comparisonPanel, jobsPanel } from './results.js';
import { whatIfStyles } from './styles.js';
import type { TwinWhatIf } from './twin-what-if.js';

const SECONDS_BETWEEN = 30;
/** Shared random numbers make differences sharp with fewer runs than a forecast needs. */
const REPLICATIONS = 400;
const ROWS = 10;

export class WhatIf implements Body {
  readonly styles = [panelStyles, tables, whatIfStyles];
  result: Comparison | undefined;
  private bottleneck: BottleneckResult | 'searching' | undefined;
  private error: Error | undefined;
  /** The latest list that the forms can show, and the one that the result is of. */
  private editable: readonly Scenario[] = [];
  private compared: TwinWhatIf['scenarios'];
  private rows = ROWS;
  private readonly searches = new Subject<Twin>();

  constructor(private readonly host: TwinWhatIf) {}

  watch(source$: Observable<Source>): Observable<unknown> {
    const comparisons = this.host.refresh(source$, SECONDS_BETWEEN, (heard, signal) =>
      this.compare(heard, signal),
    );
    const search = this.searches.pipe(
      runLatest(async ({ model, state }, signal) =>
        findBottleneck(model, {
          ...(await this.options({ model, state }, signal)),
          measure: this.host.measure || undefined,
        }),
      ),
      tap((outcome) => (this.bottleneck = 'result' in outcome ? outcome.result : undefined)),
    );
    // A bottleneck is not sought again by itself, so it goes when playback jumps.
    const searches = source$.pipe(
      switchMap(({ status$ }) => status$),
      map(({ playback, twin }) => playback && twin),
      distinctUntilChanged(),
      switchMap((_, jumps) => {
        if (jumps > 0 || this.bottleneck === 'searching') this.change(() => (this.bottleneck = undefined));
        if (jumps > 0) this.host.progress = undefined;
        return search;
      }),
    );
    return merge(
      comparisons.pipe(tap((outcome) => 'result' in outcome && (this.result = outcome.result))),
      searches,
    ).pipe(
      tap((outcome) => {
        const { host } = this;
        host.progress = undefined;
        host.requestUpdate();
        this.error = 'error' in outcome ? toError(outcome.error) : undefined;
        if ('error' in outcome) return emit(host, 'twin-error', this.error!);
        const { result } = outcome;
        if (result) void host.updateComplete.then(() => emit(host, 'twin-result', result));
      }),
    );
  }

  private async options(
    { model, state }: Pick<Heard, 'model' | 'state'>,
    signal: AbortSignal,
  ): Promise<Parameters<typeof findBottleneck>[1]> {
    const { host } = this;
    await host.engine();
    return host.optionsFor(model, signal, { state, ...(!host.precision && { replications: REPLICATIONS }) });
  }

  private async compare(heard: Heard, signal: AbortSignal): Promise<Comparison | undefined> {
    const { host } = this;
    const given = host.scenarios || [];
    if (typeof given === 'string') {
      const loaded = await fetchJson('scenarios', given, signal);
      // Setting them starts the work afresh.
      host.scenarios = parse('scenarios', scenariosSchema, loaded);
      return undefined;
    }
    if (Array.isArray(given) && given.length === 0) return void (this.editable = []);
    // The user's own edits stay on show while they are incomplete.
    if (given !== this.editable) this.editable = parse('scenarios', scenariosSchema, given);
    host.requestUpdate();
    const scenarios = this.editable.map(({ name, changes }) => ({
      name: name ?? summaryOf(changes),
      changes,
    }));
    const result = await compare(heard.model, { ...(await this.options(heard, signal)), scenarios });
    this.compared = given;
    return result;
  }

  render(twin: Twin): TemplateResult {
    const { host, result, bottleneck, rows } = this;
    const { formats } = host;
    const paging = { rows, showMore: () => this.change(() => (this.rows += 2 * ROWS)) };
    const search = (): void => {
      if (this.bottleneck === 'searching') return;
      this.change(() => (this.bottleneck = 'searching'));
      this.searches.next(twin);
    };
    const tools = html`<div class="tools">
      <button @click=${search} aria-disabled=${bottleneck === 'searching'}>
        ${icon('bottleneck')}${bottleneck === 'searching' ? 'Searching…' : 'Find the bottleneck'}
      </button>
      ${measureChoice(twin.state, host.measure, (measure) => (host.measure = measure))}
    </div>`;
    const picked = host.status.selected?.job;
    const shown = this.editable.length > 0 ? result : undefined;
    return html`${header('What if', this.describe(shown), tools, host.renderBadge())}
      ${progressBar('Comparing', host.progress)}
      ${guard([this.editable, twin, formats, result, bottleneck, host.status.selected], () =>
        editor(this.editable, this.contextOf(twin), formats.clock, (scenarios) => this.edit(scenarios)),
      )}
      ${host.renderError(host.inputError ?? (this.error && inPlainWords(this.error, this.editable)))}
      <div class="results ${this.compared === host.scenarios ? '' : 'outdated'}">
        ${guard([shown, formats, rows, picked], () => (shown ? [...warningsOf(shown), comparisonPanel(shown), jobsPanel(shown, formats, paging, picked)] : nothing))}
      </div>
      ${typeof bottleneck === 'object' ? bottleneckPanel(bottleneck, paging) : nothing}`;
  }

  private describe(result: Comparison | undefined): string {
    if (!result)
      return this.editable.length > 0
        ? 'Comparing…'
        : 'Pick a change, and see what it does to the jobs in the shop';
    const { at, replications } = result.baseline;
    const from = this.host.formats.full(Date.parse(at!));
    return `${horizonOf(result.baseline)} from ${from} · ${number(replications)}\u00a0runs each, with the same luck`;
  }

  private edit(scenarios: Scenario[]): void {
    this.host.scenarios = this.editable = scenarios;
    emit(this.host, 'twin-scenarios', scenarios);
  }

  private change(act: () => unknown): void {
    act();
    this.host.requestUpdate();
  }

  /** New changes are about what the user has picked, or else the likely bottleneck and the job most at risk. */
  private contextOf({ model, state }: Twin): Context {
    const { selected } = this.host.status;
    const found = typeof this.bottleneck === 'object' ? this.bottleneck : undefined;
    const crowds = rollup(
      state.jobs,
      ({ length }) => length,
      ({ machine }) => machine,
    );
    const crowded = greatest(model.machines, ({ id }) => crowds.get(id) ?? 0)!.id;
    const job =
      selected?.job ?? byRisk((this.result ?? found)?.baseline.jobs ?? [])[0]?.id ?? state.jobs[0]?.id;
    return { model, state, machine: selected?.machine ?? found?.bottleneck ?? crowded, job };
  }
}

/** Those of the shop as it is, and then any others that a scenario brings. */
function warningsOf({ baseline, scenarios }: Comparison): TemplateResult[] {
  const known = new Set(baseline.warnings.map(({ code }) => code));
  const others = scenarios.flatMap(({ forecast }, s) =>
    forecast.warnings
      .filter(({ code }) => !known.has(code))
      .map(({ message }) => `Scenario ${letterOf(s)}: ${message}`),
  );
  return [...baseline.warnings.map(({ message }) => message), ...others].map((message) =>
    warningNotice(message),
  );
}

/** Names the place of an error as the forms do. */
function inPlainWords(error: Error, scenarios: readonly Scenario[]): Error {
  if (!(error instanceof InputError)) return error;
  const [{ place, message }] = error.problems;
  const [, s, c, key] = /^\[(\d+)\]\.changes\[(\d+)\]\.(\w+)/.exec(place) ?? [];
  const change = scenarios[Number(s)]?.changes[Number(c)] as Record<string, unknown> | undefined;
  const kind = change && KINDS[change.type as keyof typeof KINDS];
  const field = kind?.fields.find((field) => field.key === key);
  if (!field) return error;
  return new Error(
    `Scenario ${letterOf(Number(s))}, ${kind!.name}, ${field.label}: ${change![key] === undefined ? 'fill this in.' : message}`,
  );
}
