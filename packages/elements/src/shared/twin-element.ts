import type { ModelInput, StateInput, Twin } from '@shoptwin/core';
import { LitElement } from 'lit';
import { property } from 'lit/decorators.js';
import { Source } from './source.js';
import { twinCode, type TwinCode, type Twinlike } from './twin-code.js';

/** A tag that can hold a twin of its own. */
export class TwinElement<Kept extends Twinlike = Twin> extends LitElement {
  /** A URL, or as a property the model itself. */
  @property() model?: string | ModelInput | null;
  /** A URL, or as a property the state itself. Default: an empty shop. */
  @property() state?: string | StateInput | null;
  /** Default: the user's preference. */
  @property({ reflect: true }) theme?: 'light' | 'dark';

  protected readonly source: Source<Kept> = new Source(this, this.code);

  /** What it keeps its own shop in. A tag that overrides `Kept` overrides this too. @internal */
  protected get code(): TwinCode<Kept> {
    return twinCode as TwinCode<Twinlike> as TwinCode<Kept>;
  }

  /** The source of the twin on show. */
  protected get shownSource(): Source<Kept> {
    return this.source;
  }

  protected override async getUpdateComplete(): Promise<boolean> {
    // The update is what hands the source its inputs.
    await super.getUpdateComplete();
    await this.shownSource.caughtUp;
    return super.getUpdateComplete();
  }
}
