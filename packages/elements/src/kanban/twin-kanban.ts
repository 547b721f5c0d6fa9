import type { Twin } from '@shoptwin/core';
import { html, nothing, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { animationFrameScheduler, auditTime, switchMap, tap, type Observable } from 'rxjs';
import { counted, number } from '../shared/formats.js';
import { icon } from '../shared/icons.js';
import type { Source } from '../shared/source.js';
import { hostStyles, viewStyles } from '../shared/styles.js';
import { TwinView } from '../shared/twin-view.js';
import { boardOf, type MachineStatus, type Station } from './board.js';
import { card, STATUSES, tile } from './station.js';
import { kanbanStyles } from './styles.js';

/** With more machines than this, cards give way to tiles. */
const MOST_CARDS = 40;

/**
 * Each machine's status, its job and progress, and its queue.
 *
 * @slot heading - Replaces the shop's name.
 * @slot actions - Goes at the end of the header.
 * @slot loading - Shown until the shop has loaded.
 * @slot empty - Shown while there is no model.
 * @slot error - Replaces an error's message.
 * @csspart frame - Everything.
 * @csspart header
 * @csspart summary - The count of machines in each status.
 * @csspart machines - The grid.
 * @csspart machine - One machine. It is also the part `working`, `idle`, `blocked` or `down`.
 * @csspart job
 * @csspart progress
 * @csspart queue
 */
export class TwinKanban extends TwinView {
  static override styles = [hostStyles, viewStyles, kanbanStyles];

  /** Default: cards for up to 40 machines, and compact tiles for more. */
  @property() density?: 'cards' | 'compact';

  protected watch(source$: Observable<Source>): Observable<unknown> {
    return source$.pipe(
      switchMap((source) => source.follow(({ change$ }) => change$)),
      auditTime(0, animationFrameScheduler),
      tap(() => this.requestUpdate()),
    );
  }

  protected override render(): TemplateResult {
    const { twin, error } = this.status;
    const fallback = error ? this.renderError() : this.renderPlaceholder('Loading the shop…');
    return html`<div class="frame" part="frame">${twin ? this.renderBoard(twin) : fallback}</div>`;
  }

  private renderBoard({ model, state, faults }: Twin): TemplateResult {
    const { stations, elsewhere } = boardOf(model, state);
    const compact = this.density ? this.density === 'compact' : stations.length > MOST_CARDS;
    const facts = [
      this.formats.full(Date.parse(state.at)),
      counted(state.jobs.length, 'job') + (elsewhere > 0 ? ` (${number(elsewhere)} not at a machine)` : ''),
      ...(this.status.simulated ? ['simulated'] : []),
    ];
    return html`<header part="header">
        <div class="titles">
          <h2><slot name="heading">${model.name ?? 'Shop floor'}</slot></h2>
          <p class="muted">${facts.join(' · ')}</p>
        </div>
        <div class="summary" part="summary">${summary(stations)}${faultCount(faults)}</div>
        <slot name="actions"></slot>
      </header>
      ${this.renderError()}
      <ul class="stations ${compact ? 'compact' : ''}" part="machines">
        ${stations.map(compact ? tile : card)}
      </ul>`;
  }
}

function summary(stations: Station[]): TemplateResult[] {
  return Object.entries(STATUSES).flatMap(([status, { label, tone }]) => {
    const count = stations.filter((station) => station.status === status).length;
    if (count === 0) return [];
    return html`<span class="pill ${tone}"
      >${icon(status as MachineStatus)}${number(count)} ${label.toLowerCase()}</span
    >`;
  });
}

function faultCount(faults: Twin['faults']): TemplateResult | typeof nothing {
  const seen = Object.entries(faults).filter(([, count]) => count > 0);
  if (seen.length === 0) return nothing;
  const total = seen.reduce((sum, [, count]) => sum + count, 0);
  const title = seen.map(([kind, count]) => `${number(count)} ${kind}`).join(', ');
  return html`<span class="pill" title=${title}>${icon('warning')}${counted(total, 'feed fault')}</span>`;
}
