import type { Costs, Plan, PlanOptions } from '@shoptwin/core';
import { property } from 'lit/decorators.js';
import { LazyBody } from '../shared/lazy-body.js';
import { hostStyles, viewStyles } from '../shared/styles.js';
import { TwinView } from '../shared/twin-view.js';
import type { Planner } from './planner.js';

/**
 * Finds the best allocation of a line's stations, lets the user try others, and applies one to the twin.
 *
 * @slot heading - Replaces "Line planner".
 * @slot actions - Goes at the end of the header.
 * @slot loading - Shown until the shop has loaded.
 * @slot empty - Shown while there is no model, or it has no lines.
 * @slot error - Replaces an error's message.
 * @fires twin-result - Each finished plan.
 * @fires twin-apply - The changed model, when the user applies a plan.
 * @fires twin-error - A bad model, state or option.
 * @csspart frame - Everything.
 * @csspart header
 * @csspart outcome - Says what applying a plan did.
 * @csspart panel - Each of `layout`, `loads`, `search` and `additions`.
 */
export class TwinPlanner extends TwinView {
  static override styles = [hostStyles, viewStyles];

  /** Its id. Default: the first. It follows the user's choice. */
  @property() line?: string | null;
  /** In the model's time unit. Default: 24 h. */
  @property({ type: Number }) horizon?: number | null;
  /** Default: 2 h. */
  @property({ type: Number }) warmup?: number | null;
  @property() method?: PlanOptions['method'] | null;
  /** It follows the user's entry. */
  @property({ type: Number }) target?: number | null;
  @property({ attribute: false }) costs?: Partial<Costs> | null;
  @property({ type: Number }) evaluations?: number | null;
  @property({ type: Number }) seed?: number | null;
  @property({ type: Number }) workers?: number | null;
  /** Where `worker.js` is served, if not beside the script. */
  @property({ attribute: 'worker-url' }) workerUrl?: string | null;

  /** @internal */
  protected override readonly lazy: LazyBody<Planner> = new LazyBody(
    this,
    async () => new (await import('./planner.js')).Planner(this),
  );

  /** The plan on show. */
  get result(): Plan | undefined {
    return this.lazy.body?.search?.plan;
  }
}
