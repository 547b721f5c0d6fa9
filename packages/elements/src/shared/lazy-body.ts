import type { Twin } from '@shoptwin/core';
import { html, type CSSResult, type TemplateResult } from 'lit';
import { catchError, defer, EMPTY, switchMap, type Observable } from 'rxjs';
import { emit } from './events.js';
import type { Source } from './source.js';
import type { TwinView } from './twin-view.js';

/** All of a view but its attributes. */
export interface Body {
  readonly styles: readonly CSSResult[];
  watch(source$: Observable<Source>): Observable<unknown>;
  render(twin: Twin): TemplateResult;
}

/** Loads a view's body when the view is first put on a page, so that a page pays only for the tags that it has. */
export class LazyBody<Loaded extends Body> {
  body?: Loaded;
  private loading?: Promise<Loaded>;
  private error?: Error;

  constructor(
    private readonly host: TwinView,
    private readonly load: () => Promise<Loaded>,
  ) {}

  watch(source$: Observable<Source>): Observable<unknown> {
    return defer(() => (this.loading ??= this.install())).pipe(
      catchError((cause: Error) => {
        this.loading = undefined;
        emit(
          this.host,
          'twin-error',
          (this.error = new Error(`Cannot load the code of <${this.host.localName}>: ${cause.message}`)),
        );
        this.host.requestUpdate();
        return EMPTY;
      }),
      switchMap((body) => body.watch(source$)),
    );
  }

  /** Resolves when the body has loaded, or failed to. */
  async settled(): Promise<void> {
    await this.loading?.catch(() => undefined);
  }

  render(): TemplateResult {
    const { host, body } = this;
    const { twin } = host.status;
    const error = host.status.error ?? (body ? undefined : this.error);
    const fallback = error ? host.renderError(error) : host.renderPlaceholder('Loading the shop…');
    return html`<div class="frame" part="frame">${twin && body ? body.render(twin) : fallback}</div>`;
  }

  private async install(): Promise<Loaded> {
    const body = (this.body = await this.load());
    this.host.shadowRoot!.adoptedStyleSheets.push(...body.styles.map(({ styleSheet }) => styleSheet!));
    this.host.requestUpdate();
    return body;
  }
}
