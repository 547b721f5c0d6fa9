import type { CSSResult, LitElement } from 'lit';
import { catchError, defer, EMPTY, type Observable } from 'rxjs';
import { codeError, emit } from './events.js';

/** Loads a tag's body when the tag is first put on a page, so that a page pays only for the tags that it has. */
export class LazyCode<
  Loaded extends { readonly styles: readonly CSSResult[] },
  Host extends LitElement = LitElement,
> {
  body?: Loaded;
  /** Why the body is missing. */
  error?: Error;
  private loading?: Promise<Loaded>;

  /** The body, or nothing if it cannot be loaded. The next subscriber then tries again. */
  readonly body$: Observable<Loaded> = defer(() => (this.loading ??= this.install())).pipe(
    catchError((cause: Error) => {
      this.loading = undefined;
      this.error = codeError(this.host, cause);
      emit(this.host, 'twin-error', this.error);
      this.host.requestUpdate();
      return EMPTY;
    }),
  );

  constructor(
    protected readonly host: Host,
    private readonly load: () => Promise<Loaded>,
  ) {}

  /** Resolves when the body has loaded, or failed to. */
  async settled(): Promise<void> {
    await this.loading?.catch(() => undefined);
  }

  private async install(): Promise<Loaded> {
    const body = (this.body = await this.load());
    this.error = undefined;
    this.host.shadowRoot!.adoptedStyleSheets.push(...body.styles.map(({ styleSheet }) => styleSheet!));
    this.host.requestUpdate();
    return body;
  }
}
