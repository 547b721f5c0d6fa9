import type { ModelInput, StateInput } from '@shoptwin/core';
import { LitElement } from 'lit';
import { property } from 'lit/decorators.js';
import { Source } from './source.js';

/** A tag that can hold a twin of its own. */
export class TwinElement extends LitElement {
  /** A URL, or as a property the model itself. */
  @property() model?: string | ModelInput | null;
  /** A URL, or as a property the state itself. Default: an empty shop. */
  @property() state?: string | StateInput | null;
  /** Default: the user's preference. */
  @property({ reflect: true }) theme?: 'light' | 'dark';

  protected readonly source = new Source(this);
}
