import type { Comparison, Measure, Scenario } from '@shoptwin/core';
import type { PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { ForecastView } from '../shared/forecast-view.js';
import { LazyBody } from '../shared/lazy-body.js';
import { hostStyles, viewStyles } from '../shared/styles.js';
import type { WhatIf } from './what-if.js';

/**
 * Lets a planner build scenarios, and compares each with the shop as it is.
 *
 * @slot heading - Replaces "What if".
 * @slot actions - Goes at the end of the header.
 * @slot loading - Shown until the shop has loaded.
 * @slot empty - Shown while there is no model.
 * @slot error - Replaces an error's message.
 * @fires twin-result - Each finished comparison, and each search for the bottleneck.
 * @fires twin-scenarios - The scenarios, when the user has changed them.
 * @fires twin-error - A bad model, state, scenario or option.
 * @csspart frame - Everything.
 * @csspart header
 * @csspart badge - Says that the past or a simulated future is on show.
 * @csspart scenario - The form of one scenario.
 * @csspart panel - Each of `comparison`, `jobs` and `bottleneck`.
 */
export class TwinWhatIf extends ForecastView {
  static override styles = [hostStyles, viewStyles];

  /** A URL, or as a property the list itself. It becomes the list once that is loaded, and follows the user's edits. */
  @property() scenarios?: string | readonly Scenario[] | null;
  /** What the bottleneck is sought for, such as `lateness`. Default: as for `findBottleneck()`. */
  @property() measure?: Measure | null;

  /** @internal */
  protected override readonly lazy: LazyBody<WhatIf> = new LazyBody(
    this,
    async () => new (await import('./what-if.js')).WhatIf(this),
  );

  /** The comparison on show. */
  get result(): Comparison | undefined {
    return this.lazy.body?.result;
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    if (changed.has('scenarios')) this.restart();
  }
}
