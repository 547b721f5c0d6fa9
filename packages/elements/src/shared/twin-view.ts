import { ContextConsumer } from '@lit/context';
import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { distinctUntilChanged, Subject, Subscription, switchMap, type Observable } from 'rxjs';
import { Formats } from './formats.js';
import { icon } from './icons.js';
import { sourceContext, type Source, type Status } from './source.js';
import { TwinElement } from './twin-element.js';

/** A tag that shows a twin: its own if it has a `model`, else that of the `<twin-shop>` around it. */
export abstract class TwinView extends TwinElement {
  /** An IANA name, such as "Europe/Berlin". Default: the browser's. */
  @property({ attribute: 'time-zone' }) timeZone?: string;

  protected status: Status = {};
  protected formats = new Formats();

  private readonly shop = new ContextConsumer(this, { context: sourceContext, subscribe: true });
  private readonly sources = new Subject<Source>();
  private connection = Subscription.EMPTY;

  override connectedCallback(): void {
    // It may have been moved out of its shop.
    this.shop.value = undefined;
    super.connectedCallback();
    const source$ = this.sources.pipe(distinctUntilChanged());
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
    if (changed.has('timeZone')) this.formats = new Formats(this.timeZone || undefined);
    this.sources.next(this.model ? this.source : (this.shop.value ?? this.source));
    super.update(changed);
  }

  protected get inputError(): Error | undefined {
    return this.status.error ?? this.status.feedError ?? this.formats.error;
  }

  /** The view's work, which is subscribed to for as long as the tag is on a page. */
  protected abstract watch(source$: Observable<Source>): Observable<unknown>;

  protected renderError(error = this.inputError): TemplateResult | typeof nothing {
    if (!error) return nothing;
    return html`<div class="notice bad" part="error" role="alert">
      ${icon('fault')}<slot name="error"><span>${error.message}</span></slot>
    </div>`;
  }

  /** Stands in for the view until there is something to show. */
  protected renderPlaceholder(loading: string): TemplateResult {
    return this.status.twin || this.status.loading
      ? html`<div class="placeholder" part="loading" role="status">
          <span class="spinner"></span><slot name="loading">${loading}</slot>
        </div>`
      : html`<div class="placeholder" part="empty">
          ${icon('idle')}<slot name="empty"
            >No shop yet. Give this tag a model, or put it inside a shop that has one.</slot
          >
        </div>`;
  }
}
