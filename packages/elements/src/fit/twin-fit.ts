import type { Fit } from '@shoptwin/core';
import { html, LitElement, type PropertyValues, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { Subscription, switchMap } from 'rxjs';
import type { EstimatedFit } from '../shared/events.js';
import { LazyCode } from '../shared/lazy-code.js';
import { errorNotice, loadingNotice } from '../shared/panel.js';
import { hostStyles, viewStyles } from '../shared/styles.js';
import type { Fitter } from './fitter.js';

/**
 * Finds the distribution that fits observed times. With no `samples`, it asks the user for some, or for estimates.
 *
 * @slot heading - Replaces "Fit a distribution".
 * @slot actions - Goes at the end of the header.
 * @slot loading - Shown until the first fit is ready.
 * @slot error - Replaces an error's message.
 * @fires twin-result - Each fit, once it is on show.
 * @fires twin-error - Bad samples, estimates or options.
 * @csspart frame - Everything.
 * @csspart header
 * @csspart entry - Where the user gives data.
 * @csspart verdict - The recommended distribution.
 * @csspart panel - Each of `summary`, `histogram`, `qq`, `ranking` and `estimate`.
 */
export class TwinFit extends LitElement {
  static override styles = [hostStyles, viewStyles];

  /** The URL of a CSV, xlsx or JSON file; or as a property, a `File` or the numbers. */
  @property() samples?: string | File | ArrayLike<number> | null;
  /** How long unfinished work has lasted: a column of the file; or as a property, the numbers. */
  @property() censored?: string | ArrayLike<number> | null;
  /** A header or a letter. Default: the only numeric column. */
  @property() column?: string | null;
  @property() sheet?: string | null;
  @property() encoding?: string | null;
  @property() decimal?: '.' | ',' | null;
  /** The step to which the samples were rounded. Default: found from them. */
  @property({ type: Number }) resolution?: number | null;
  @property({ type: Number }) seed?: number | null;
  /** Default: the user's preference. */
  @property({ reflect: true }) theme?: 'light' | 'dark';

  private readonly lazy: LazyCode<Fitter> = new LazyCode(
    this,
    async () => new (await import('./fitter.js')).Fitter(this),
  );
  private connection = Subscription.EMPTY;

  /** The fit on show. */
  get result(): Fit | EstimatedFit | undefined {
    return this.lazy.body?.result;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.connection = this.lazy.body$.pipe(switchMap((body) => body.watch())).subscribe();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.connection.unsubscribe();
  }

  protected override willUpdate(changed: PropertyValues): void {
    if ([...changed.keys()].some((key) => key !== 'theme')) this.lazy.body?.restart(changed.has('samples'));
  }

  protected override render(): TemplateResult {
    const { body, error } = this.lazy;
    return html`<div class="frame" part="frame">
      ${body?.render() ?? (error ? errorNotice(error) : loadingNotice('Loading…'))}
    </div>`;
  }

  protected override async getUpdateComplete(): Promise<boolean> {
    await this.lazy.settled();
    return super.getUpdateComplete();
  }
}
