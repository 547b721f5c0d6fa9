import type { Forecast } from '@shoptwin/core';
import { property } from 'lit/decorators.js';
import { ForecastView } from '../shared/forecast-view.js';
import { LazyBody } from '../shared/lazy-body.js';
import { hostStyles, viewStyles } from '../shared/styles.js';
import type { Gantt } from './gantt.js';

/**
 * What has happened, and then what is expected of the jobs in the shop, by machine or by job.
 *
 * @slot heading - Replaces "Schedule".
 * @slot actions - Goes at the end of the header.
 * @slot loading - Shown until the shop has loaded.
 * @slot empty - Shown while there is no model.
 * @slot error - Replaces an error's message.
 * @fires twin-result - Each finished forecast.
 * @fires twin-select - The job and machine of a bar that the user picks.
 * @fires twin-error - A bad model, state or option.
 * @csspart frame - Everything.
 * @csspart header
 * @csspart badge - Says that the past or a simulated future is on show.
 * @csspart chart
 * @csspart tip - The details of one bar.
 * @csspart legend
 * @cssprop --twin-gantt-height - The most that the chart takes before it scrolls.
 */
export class TwinGantt extends ForecastView {
  static override styles = [hostStyles, viewStyles];

  /** What each row is. Default: a machine. */
  @property({ reflect: true }) by?: 'machine' | 'job';

  /** @internal */
  protected override readonly lazy: LazyBody<Gantt> = new LazyBody(
    this,
    async () => new (await import('./gantt.js')).Gantt(this),
  );

  /** The forecast on show, with its `schedule`. */
  get result(): Forecast | undefined {
    return this.lazy.body?.result;
  }
}
