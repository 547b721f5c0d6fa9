import type { Forecast, Twin } from '@shoptwin/core';
import type { Appearance } from '@shoptwin/babylon-scene/options.js';
import type { View, Viewer } from '@shoptwin/babylon-scene/viewer/viewer.js';
import { catalogueOf } from '@shoptwin/core/model/catalogue.js';
import { isChore } from '@shoptwin/core/model/route.js';
import { MILLISECONDS } from '@shoptwin/core/model/time.js';
import { greatest } from 'd3-array';
import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import {
  BehaviorSubject,
  combineLatest,
  distinctUntilChanged,
  EMPTY,
  fromEvent,
  map,
  merge,
  Observable,
  switchMap,
  tap,
  throttleTime,
} from 'rxjs';
import { toggleStyles } from '../shared/button-styles.js';
import { emit, toError } from '../shared/events.js';
import { counted } from '../shared/formats.js';
import type { Body } from '../shared/lazy-body.js';
import { panelStyles } from '../shared/panel-styles.js';
import { header, loadingNotice, progressBar, warningNotice } from '../shared/panel.js';
import type { Source } from '../shared/source.js';
import { legend } from './legend.js';
import { pinSlots } from './slots.js';
import { sceneStyles } from './styles.js';
import type { TwinScene } from './twin-scene.js';

const SECONDS_BETWEEN = 10;
const REPLICATIONS = 100;
/** Milliseconds between two writings of the header. */
const HEADER_GAP = 500;
const MOST_NOTICES = 3;
const VIEWS: Record<View, string> = { overview: 'Overview', top: 'Top', follow: 'Follow a job' };
const DARK = '(prefers-color-scheme: dark)';

export class SceneBody implements Body {
  readonly styles = [panelStyles, toggleStyles, sceneStyles];
  result: Forecast | undefined;
  viewer: Viewer | undefined;
  private isReady = false;
  /** What keeps it from drawing at all; what keeps it from forecasting; and what is wrong with the skin or the positions. */
  private failure: Error | undefined;
  private forecastError: Error | undefined;
  private problems: Error[] = [];
  /** What the viewer was last told. */
  private given: Appearance = {};
  private looking = '';
  private readonly stage$ = new BehaviorSubject<HTMLElement | null>(null);
  private readonly assetsUrl$ = new BehaviorSubject<string | undefined>(undefined);
  private readonly overlay$ = new BehaviorSubject(false);

  constructor(
    private readonly host: TwinScene,
    private readonly viewerClass: typeof Viewer,
  ) {}

  watch(source$: Observable<Source>): Observable<unknown> {
    const { host } = this;
    const [stage$, assetsUrl$] = [
      this.stage$.pipe(distinctUntilChanged()),
      this.assetsUrl$.pipe(distinctUntilChanged()),
    ];
    const viewers = combineLatest([source$, stage$, assetsUrl$]).pipe(
      switchMap(([source, stage]) => (stage ? this.view(source, stage) : EMPTY)),
    );
    const forecasts = this.overlay$.pipe(
      distinctUntilChanged(),
      tap(() => (this.result = this.forecastError = host.progress = undefined)),
      switchMap((overlay) => (overlay ? this.forecast(source$) : [undefined])),
    );
    const changes = source$.pipe(
      switchMap((source) => source.follow(({ change$ }) => change$)),
      throttleTime(HEADER_GAP, undefined, { trailing: true }),
    );
    return merge(viewers, forecasts, changes, fromEvent(matchMedia(DARK), 'change')).pipe(
      tap(() => host.requestUpdate()),
    );
  }

  render({ model, state }: Twin): TemplateResult {
    const { host, result, failure } = this;
    const facts = `${host.formats.full(Date.parse(state.at))} · ${counted(model.machines.length, 'machine')} · ${counted(state.jobs.length, 'job')}`;
    const error = host.inputError ?? failure ?? this.forecastError;
    return html`${header(model.name ?? 'Shop floor', facts, failure ? nothing : this.renderTools(), host.renderBadge())}
      ${progressBar('Forecasting', result ? undefined : host.progress)} ${host.renderError(error)}
      ${this.problems.slice(0, MOST_NOTICES).map(({ message }) => warningNotice(message))}
      <div class="card scene" ?hidden=${failure !== undefined}>
        <div
          class="stage"
          part="stage"
          role="application"
          tabindex="0"
          aria-label="3D view of the shop. Arrow keys turn it, with Shift they move it, and plus and minus zoom. Page Up and Page Down pick machines."
          @keydown=${this.onKey}
        ></div>
        ${this.isReady ? nothing : loadingNotice('Building the shop…')}
      </div>
      ${result ? legend(result) : nothing}`;
  }

  updated(changed: PropertyValues): void {
    const { host } = this;
    if (changed.has('skin') && this.problems.length > 0) {
      this.problems = [];
      queueMicrotask(() => host.requestUpdate());
    }
    this.assetsUrl$.next(host.assetsUrl || undefined);
    this.stage$.next(host.renderRoot.querySelector<HTMLElement>('.stage'));
    this.overlay$.next(host.overlay && !this.failure);
    const appearance = this.appearance();
    const known = this.given;
    this.given = appearance;
    if (Object.entries(appearance).some(([key, value]) => known[key as keyof Appearance] !== value))
      this.viewer?.set(appearance);

    const view = Object.hasOwn(VIEWS, host.view ?? '') ? host.view! : 'overview';
    const job = view === 'follow' ? host.status.selected?.job : undefined;
    if (this.looking !== `${view} ${job}` && (view !== 'follow' || job !== undefined))
      this.viewer?.look(view, job);
    if (this.viewer) this.looking = `${view} ${job}`;
  }

  private appearance(): Appearance {
    const { skin, noLabels, renderRoot } = this.host;
    const scheme = getComputedStyle(renderRoot.querySelector('.frame')!).colorScheme;
    const isDark = scheme === 'dark' || (scheme !== 'light' && matchMedia(DARK).matches);
    return {
      skin: skin || null,
      forecast: this.result ?? null,
      theme: isDark ? 'dark' : 'light',
      labels: !noLabels,
    };
  }

  /** Has a viewer for as long as it is subscribed to. It tells when the tag needs drawing again. */
  private view(source: Source, stage: HTMLElement): Observable<void> {
    const { host } = this;
    return new Observable((subscriber) => {
      [this.isReady, this.failure, this.problems, this.looking] = [false, undefined, [], ''];
      const models = source.status$.pipe(
        map(({ twin }) => twin?.model),
        distinctUntilChanged(),
      );
      subscriber.add(models.subscribe(() => (this.problems = [])));
      const shop = { shown$: source.status$, select: host.select.bind(host) };
      const fail = (error: Error): void => {
        this.failure = error;
        subscriber.next();
      };
      try {
        const viewer = (this.viewer = new this.viewerClass(
          stage,
          shop,
          {
            ...(this.given = this.appearance()),
            assetsUrl: this.assetsUrl$.value,
            onError: (error) => {
              if (!this.problems.some(({ message }) => message === error.message)) this.problems.push(error);
              emit(host, 'twin-error', error);
              subscriber.next();
            },
          },
          {
            onFailure: (error) => {
              this.problems = [];
              fail(error);
            },
            onReady: () => {
              if (this.isReady) return;
              this.isReady = true;
              subscriber.next();
              void host.updateComplete.then(() => emit(host, 'twin-ready', undefined));
            },
            onLetGo: () => {
              this.looking = 'overview undefined';
              host.view = 'overview';
            },
          },
        ));
        subscriber.add(() => {
          viewer.dispose();
          this.viewer = undefined;
        });
        subscriber.add(pinSlots(host, viewer));
        subscriber.next();
      } catch (error) {
        fail(toError(error));
        emit(host, 'twin-error', toError(error));
      }
    });
  }

  private forecast(source$: Observable<Source>): Observable<unknown> {
    const { host } = this;
    const outcomes = host.refresh(source$, SECONDS_BETWEEN, async ({ model, state }, signal) => {
      const { forecastChecked, parseOptions } = await host.engine();
      const defaults = {
        horizon: MILLISECONDS.d / MILLISECONDS[model.timeUnit],
        ...(!host.precision && { replications: REPLICATIONS }),
      };
      return forecastChecked(model, state, parseOptions(host.optionsFor(model, signal, defaults)));
    });
    return outcomes.pipe(
      tap((outcome) => {
        if ('error' in outcome)
          return emit(host, 'twin-error', (this.forecastError = toError(outcome.error)));
        [this.result, this.forecastError] = [outcome.result, undefined];
        void host.updateComplete.then(() => emit(host, 'twin-result', outcome.result));
      }),
    );
  }

  private renderTools(): TemplateResult {
    const { host } = this;
    const button = ([view, label]: [string, string]): TemplateResult =>
      html`<button
        aria-pressed=${(host.view ?? 'overview') === view}
        @click=${() => this.choose(view as View)}
      >
        ${label}
      </button>`;
    return html`<div class="tools">
      <span class="joined" role="group" aria-label="View">${Object.entries(VIEWS).map(button)}</span>
      ${host.status.hasNoFuture ? nothing : html`<button aria-pressed=${host.overlay} @click=${() => (host.overlay = !host.overlay)}>Forecast</button>`}
    </div>`;
  }

  /** With no job picked, it follows the newest that has begun, which has most of its way ahead. */
  private choose(view: View): void {
    const { host } = this;
    const { twin, selected } = host.status;
    const { jobs } = twin!.state;
    if (view === 'follow' && !jobs.some(({ id }) => id === selected?.job)) {
      const { products } = catalogueOf(twin!.model);
      const parts = jobs.filter(({ product }) => !isChore(products.get(product)!));
      const job = greatest(parts, ({ status, released }) =>
        status === 'planned' ? -1 : Date.parse(released ?? '') || 0,
      );
      if (!job) return;
      host.select({ job: job.id });
    }
    [host.view, this.looking] = [view, ''];
    host.requestUpdate();
  }

  private readonly onKey = (event: KeyboardEvent): void => {
    const { host } = this;
    if (event.target !== event.currentTarget) return;
    const step = { PageDown: 1, PageUp: -1 }[event.key];
    if (step) {
      const { machines } = host.status.twin!.model;
      const at = machines.findIndex(({ id }) => id === host.status.selected?.machine);
      const { id } = machines.at((at < 0 ? Math.min(0, step) : at + step) % machines.length)!;
      host.select({ machine: id });
      this.viewer?.reveal(id);
    } else if (event.key === 'Home') this.choose('overview');
    else if (event.key === 'Escape') host.select({});
    else return;
    event.preventDefault();
  };
}
