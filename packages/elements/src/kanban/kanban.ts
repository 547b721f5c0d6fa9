import type { Oee, Twin } from '@shoptwin/core';
import { Boards, MACHINE_STATUSES, STATUSES, type Station } from '@shoptwin/core/twin/board.js';
import { html, nothing, type TemplateResult } from 'lit';
import { ref } from 'lit/directives/ref.js';
import {
  animationFrameScheduler,
  auditTime,
  merge,
  switchMap,
  tap,
  throttleTime,
  type Observable,
} from 'rxjs';
import { counted, number } from '../shared/formats.js';
import { icon } from '../shared/icons.js';
import type { Body } from '../shared/lazy-body.js';
import { panelStyles } from '../shared/panel-styles.js';
import type { Source } from '../shared/source.js';
import { header } from '../shared/panel.js';
import { EvenColumns } from './columns.js';
import { pickAfter } from './picking.js';
import { sidePanels } from './side-panels.js';
import { card, tile } from './station.js';
import { kanbanStyles, sideStyles } from './styles.js';
import type { TwinKanban } from './twin-kanban.js';

/** With more machines than this, cards give way to tiles. */
const MOST_CARDS = 40;
/** The least time between two workings of OEE, which read the history, in milliseconds. */
const OEE_GAP = 1000;

export class Kanban implements Body {
  readonly styles = [panelStyles, kanbanStyles, sideStyles];
  private oee?: { twin: Twin; figures: Oee[] };
  private boards?: Boards;
  private readonly columns = new EvenColumns();

  constructor(private readonly host: TwinKanban) {
    host.renderRoot.addEventListener('click', (event) => {
      const selected = pickAfter(event, host.status.selected ?? {});
      if (selected) host.select(selected);
    });
  }

  watch(source$: Observable<Source>): Observable<unknown> {
    const changes = source$.pipe(switchMap((source) => source.follow(({ change$ }) => change$)));
    const aging = changes.pipe(
      throttleTime(OEE_GAP, undefined, { trailing: true }),
      tap(() => (this.oee = undefined)),
    );
    return merge(changes, aging).pipe(
      auditTime(0, animationFrameScheduler),
      tap(() => this.host.requestUpdate()),
    );
  }

  render(twin: Twin): TemplateResult {
    const { model, state, faults } = twin;
    const { host } = this;
    if (this.oee?.twin !== twin) this.oee = { twin, figures: model.calendars.length > 0 ? twin.oee() : [] };
    if (this.boards?.model !== model) this.boards = new Boards(model);
    const [board, now, { figures }] = [this.boards.next(state), Date.parse(state.at), this.oee];
    const { stations, elsewhere } = board;
    const { selected = {} } = host.status;
    const compact = host.density ? host.density === 'compact' : stations.length > MOST_CARDS;
    this.columns.fit(compact ? 0 : stations.length);
    const facts = [
      host.formats.full(now),
      counted(state.jobs.length, 'job') +
        (elsewhere.length > 0 ? ` (${number(elsewhere.length)} not at a machine)` : ''),
      ...(host.status.simulated ? ['simulated'] : []),
    ];
    const pills = html`<div class="summary" part="summary">${summary(stations)}${faultCount(faults)}</div>`;
    return html`${header(model.name ?? 'Shop floor', facts.join(' · '), pills, host.renderBadge())}
      ${host.renderError()}
      <ul class="stations ${compact ? 'compact' : ''}" part="machines" ${ref(this.columns.attach)}>
        ${stations.map((station, m) => (compact ? tile : card)(station, selected, figures[m], now))}
      </ul>
      ${sidePanels(model, state, board, host.formats, selected)}`;
  }
}

function summary(stations: Station[]): TemplateResult[] {
  return MACHINE_STATUSES.flatMap((status) => {
    const labels = stations.filter((station) => station.status === status).map(({ label }) => label);
    return [...new Set(labels)].map((label) => {
      const count = labels.filter((other) => other === label).length;
      return html`<span class="pill ${STATUSES[status].tone}"
        >${icon(status)}${number(count)} ${label.toLowerCase()}</span
      >`;
    });
  });
}

function faultCount(faults: Twin['faults']): TemplateResult | typeof nothing {
  const seen = Object.entries(faults).filter(([, count]) => count > 0);
  if (seen.length === 0) return nothing;
  const total = seen.reduce((sum, [, count]) => sum + count, 0);
  const title = seen.map(([kind, count]) => `${number(count)} ${kind}`).join(', ');
  return html`<span class="pill" title=${title}>${icon('warning')}${counted(total, 'feed fault')}</span>`;
}
