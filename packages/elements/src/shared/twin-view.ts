import type { Twin } from '@shoptwin/core';
import { ContextConsumer } from '@lit/context';
import { html, type nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { distinctUntilChanged, ReplaySubject, Subscription, switchMap, type Observable } from 'rxjs';
import { emit, type Selection } from './events.js';
import { Formats } from './formats.js';
import { icon } from './icons.js';
import type { Body, LazyBody } from './lazy-body.js';
import { errorNotice, loadingNotice, playbackBadge } from './panel.js';
import { sourceContext, type Source, type Status } from './source.js';
import type { Twinlike } from './twin-code.js';
import { TwinElement } from './twin-element.js';

/** A tag that shows a twin: its own if it has a `model`, else that of the `<twin-shop>` around it. */
export abstract class TwinView<Kept extends Twinlike = Twin> extends TwinElement<Kept> {
  /** An IANA name, such as "Europe/Berlin". Default: the model's, or else the browser's. */
  @property({ attribute: 'time-zone' }) timeZone?: string;

  /** @internal */
  status: Status<Kept> = {};
  /** @internal */
  formats = new Formats();

  /** A view that has none overrides `watch` and `render`. @internal */
  protected readonly lazy?: Pick<LazyBody<Body>, 'render' | 'settled'> & Pick<Body<Kept>, 'watch'>;

  private readonly shop = new ContextConsumer(this, { context: sourceContext, subscribe: true });
  private sources = new ReplaySubject<Source<Kept>>(1);
  private connection = Subscription.EMPTY;

  override connectedCallback(): void {
    // It may have been moved out of its shop.
    this.shop.value = undefined;
    super.connectedCallback();
    // The source is known only once the tag has updated on this page.
    const source$ = (this.sources = new ReplaySubject<Source<Kept>>(1)).pipe(distinctUntilChanged());
    this.connection = source$.pipe(switchMap(({ status$ }) => status$)).subscribe((status) => {
      this.status = status;
      this.requestUpdate();
    });
    this.connection.add(this.watch(source$).subscribe());
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.connection.unsubscribe();
  }

  protected override update(changed: PropertyValues): void {
    this.sources.next(this.shownSource);
    const zone = this.timeZone || this.status.twin?.model.timeZone;
    if (zone !== this.formats.asked) this.formats = new Formats(zone);
    super.update(changed);
  }

  /** Picks a job or a machine, in every view of the same shop. @internal */
  select(selected: Selection): void {
    this.shownSource.update({ selected });
    emit(this, 'twin-select', selected);
  }

  protected override get shownSource(): Source<Kept> {
    // A shop's `Twin` serves any view.
    const shops = this.shop.value as Source<Kept> | undefined;
    return this.model ? this.source : (shops ?? this.source);
  }

  /** @internal */
  get inputError(): Error | undefined {
    return this.status.error ?? this.status.feedError ?? this.formats.error;
  }

  /** The view's work, which is subscribed to for as long as the tag is on a page. */
  protected watch(source$: Observable<Source<Kept>>): Observable<unknown> {
    return this.lazy!.watch(source$);
  }

  protected override render(): TemplateResult {
    return this.lazy!.render();
  }

  protected override async getUpdateComplete(): Promise<boolean> {
    await this.lazy?.settled();
    return super.getUpdateComplete();
  }

  /** @internal */
  renderError(error = this.inputError): TemplateResult | typeof nothing {
    return errorNotice(error);
  }

  /** For the view's header: whether it shows the past or a simulated future. @internal */
  renderBadge(playback = this.status.playback): TemplateResult | typeof nothing {
    return playbackBadge(playback);
  }

  /** Stands in for the view until there is something to show. @internal */
  renderPlaceholder(loading: string): TemplateResult {
    return this.status.twin || this.status.loading
      ? loadingNotice(loading)
      : html`<div class="placeholder" part="empty">
          ${icon('idle')}<slot name="empty"
            >No shop yet. Give this tag a model, or put it inside a shop that has one.</slot
          >
        </div>`;
  }
}
