import { property } from 'lit/decorators.js';
import { LazyBody } from '../shared/lazy-body.js';
import { hostStyles, viewStyles } from '../shared/styles.js';
import { TwinView } from '../shared/twin-view.js';
import type { Kanban } from './kanban.js';

/**
 * Each machine's status, job, progress, queue and OEE; and the operators, raw stock and environment.
 *
 * @slot heading - Replaces the shop's name.
 * @slot actions - Goes at the end of the header.
 * @slot loading - Shown until the shop has loaded.
 * @slot empty - Shown while there is no model.
 * @slot error - Replaces an error's message.
 * @fires twin-select - A machine or job that the user picks.
 * @csspart frame - Everything.
 * @csspart header
 * @csspart badge - Says that the past or a simulated future is on show.
 * @csspart summary - The count of machines in each status.
 * @csspart machines - The grid.
 * @csspart machine - One machine. It is also the part `working`, `setup`, `idle`, `blocked`, `unstaffed`, `off-shift`, `stopped`, `down` or `stale`.
 * @csspart job
 * @csspart pick - The name of a machine or job. The picked one is also the part `selected`.
 * @csspart progress
 * @csspart queue
 * @csspart oee
 * @csspart panel - Each of `made`, `orders`, `buffers`, `agvs`, `operators`, `robots`, `environment`, `stock` and `elsewhere`.
 */
export class TwinKanban extends TwinView {
  static override styles = [hostStyles, viewStyles];

  /** Default: cards for up to 40 machines, and compact tiles for more. */
  @property() density?: 'cards' | 'compact';

  /** @internal */
  protected override readonly lazy: LazyBody<Kanban> = new LazyBody(
    this,
    async () => new (await import('./kanban.js')).Kanban(this),
  );
}
