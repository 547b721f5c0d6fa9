import type { Twin } from '@shoptwin/core';
import { html, type CSSResult, type TemplateResult } from 'lit';
import { switchMap, type Observable } from 'rxjs';
import { LazyCode } from './lazy-code.js';
import type { Source } from './source.js';
import type { Twinlike } from './twin-code.js';
import type { TwinView } from './twin-view.js';

/** All of a view but its attributes. */
export interface Body<Kept extends Twinlike = Twin> {
  readonly styles: readonly CSSResult[];
  watch(source$: Observable<Source<Kept>>): Observable<unknown>;
  render(twin: Kept): TemplateResult;
}

/** A view's body, which is shown once both it and the twin have loaded. */
export class LazyBody<Loaded extends Body> extends LazyCode<Loaded, TwinView> {
  watch(source$: Observable<Source>): Observable<unknown> {
    return this.body$.pipe(switchMap((body) => body.watch(source$)));
  }

  render(): TemplateResult {
    const { host, body } = this;
    const { twin } = host.status;
    const error = host.status.error ?? this.error;
    const fallback = error ? host.renderError(error) : host.renderPlaceholder('Loading the shop…');
    return html`<div class="frame" part="frame">${twin && body ? body.render(twin) : fallback}</div>`;
  }
}
