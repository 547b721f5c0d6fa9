import type { OpenOptions, VdevsResult } from '@shoptwin/core';
import { ContextProvider } from '@lit/context';
import { css, html, LitElement, type PropertyValues, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { Subscription, switchMap } from 'rxjs';
import { LazyCode } from '../shared/lazy-code.js';
import { errorNotice, loadingNotice } from '../shared/panel.js';
import { sourceContext } from '../shared/source.js';
import { hostStyles, viewStyles } from '../shared/styles.js';
import { RunSource } from './run-source.js';
import type { Workbench } from './workbench.js';

/** The tag's own text is a source, so of its content only the elements are shown. */
const viewsStyles = css`
  .views {
    visibility: hidden;
    font-size: 0;
  }
  .views::slotted(*) {
    visibility: visible;
    font-size: 1rem;
    margin-block-start: var(--twin-gap, 1rem);
  }
`;

/**
 * A workbench in which to write and run a VDEVS model. The views inside it show the run.
 *
 * @slot - Views; and as text, the source.
 * @slot heading - Replaces the file's name.
 * @slot actions - Goes at the end of the header.
 * @slot loading - Shown until the workbench has loaded.
 * @slot error - Replaces an error's message.
 * @fires twin-result - Each run that gets to `until`.
 * @fires twin-edit - The source, after each of the user's edits.
 * @fires twin-error - A source that cannot be loaded or run, a bad option, or an error of the run.
 * @csspart frame - The workbench, without the views.
 * @csspart header
 * @csspart controls
 * @csspart clock
 * @csspart problems - The list of errors.
 * @csspart panel - Each of `editor`, `diagram`, `utilization` and `output`.
 * @cssprop --twin-vdevs-height - Of the editor and the diagram.
 */
export class TwinVdevs extends LitElement {
  static override styles = [hostStyles, viewStyles, viewsStyles];

  /** The URL of a .vdevs file. Its imports are fetched from beside it. */
  @property() src?: string | null;
  /** Another name for `src`. */
  @property() model?: string | null;
  /** The text. It follows the user's edits. */
  @property({ attribute: false }) source?: string | null;
  /** In seconds. Default: 8 h. */
  @property({ type: Number }) until?: number | null;
  /** Times real time. Default: flat out. It follows the user's choice. */
  @property({ type: Number }) speed?: number | null;
  @property({ type: Number }) seed?: number | null;
  /** Whether to run each source that the page gives it. */
  @property({ type: Boolean }) autoplay = false;
  /** The devices that are real. Default: all are simulated. */
  @property({ attribute: false }) devices?: OpenOptions['devices'] | null;
  /** Default: the user's preference. */
  @property({ reflect: true }) theme?: 'light' | 'dark';

  private readonly views = new RunSource(this);
  private readonly lazy: LazyCode<Workbench> = new LazyCode(this, async () => {
    const [{ Workbench }] = await Promise.all([import('./workbench.js'), this.views.prepare()]);
    return new Workbench(this, this.views);
  });
  private connection = Subscription.EMPTY;

  constructor() {
    super();
    new ContextProvider(this, { context: sourceContext, initialValue: this.views });
  }

  /** Of the run on show, once it has finished. */
  get result(): VdevsResult | undefined {
    return this.lazy.body?.bench.trial?.result;
  }

  /** The model's time, in seconds. */
  get time(): number {
    return this.lazy.body?.bench.trial?.status.time ?? 0;
  }

  /** Resolves when the run finishes, fails or is paused. */
  play(): Promise<void> {
    return this.command('play');
  }

  pause(): Promise<void> {
    return this.command('pause');
  }

  step(): Promise<void> {
    return this.command('step');
  }

  /** Loads the source again, and stands at time 0. */
  restart(): Promise<void> {
    return this.command('restart');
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
    if (changed.size > 0 && this.isConnected) this.lazy.body?.takeInputs(changed);
  }

  protected override render(): TemplateResult {
    const { body, error } = this.lazy;
    return html`<div class="frame" part="frame">
        ${body?.render() ?? (error ? errorNotice(error) : loadingNotice('Loading…'))}
      </div>
      <slot class="views"></slot>`;
  }

  protected override async getUpdateComplete(): Promise<boolean> {
    await this.lazy.settled();
    return super.getUpdateComplete();
  }

  private async command(name: 'play' | 'pause' | 'step' | 'restart'): Promise<void> {
    await this.updateComplete;
    await this.lazy.body?.loaded;
    await this.lazy.body?.bench[name]();
  }
}
