/** One machine on the board, as a full card or a compact tile. */
import { html, nothing, type TemplateResult } from 'lit';
import { duration, number } from '../shared/formats.js';
import { icon } from '../shared/icons.js';
import type { MachineStatus, Station, Ticket, Work } from './board.js';

export const STATUSES: Record<MachineStatus, { label: string; tone: string }> = {
  working: { label: 'Working', tone: 'good' },
  idle: { label: 'Idle', tone: '' },
  blocked: { label: 'Blocked', tone: 'warn' },
  down: { label: 'Down', tone: 'bad' },
};

/** Jobs that a card names, in service and in its queue; the rest are counted. */
const MOST_WORKING = 4;
const MOST_QUEUED = 6;

export function card(station: Station): TemplateResult {
  const { id, name, status, servers, work, queue, queueLimit, downFor } = station;
  const { label, tone } = STATUSES[status];
  return html`<li class="card station ${tone}" part="machine ${status}">
    <div class="line">
      <h3 class="clip" title=${id}>${id}</h3>
      <span class="pill">${icon(status)}${label}${downFor ? ` ${duration(downFor)}` : ''}</span>
    </div>
    <div class="line muted small">
      <span class="clip" title=${name ?? nothing}>${name}</span>
      ${servers > 1 ? html`<span>${work.length} of ${servers} in use</span>` : nothing}
    </div>
    <div class="jobs">
      ${work.length === 0 ? html`<p class="muted">No job</p>` : work.slice(0, MOST_WORKING).map((one) => inService(one, status))}
      ${work.length > MOST_WORKING ? html`<p class="muted small">and ${work.length - MOST_WORKING} more</p>` : nothing}
    </div>
    <div class="queue small" part="queue">
      <span class="muted"
        >Queue <b>${number(queue.length)}</b>${queueLimit === undefined ? '' : `/${queueLimit}`}</span
      >
      ${queue.slice(0, MOST_QUEUED).map((ticket) => html`<span class="chip">${jobName(ticket)}</span>`)}
      ${queue.length > MOST_QUEUED ? html`<span class="muted">+${number(queue.length - MOST_QUEUED)}</span>` : nothing}
    </div>
  </li>`;
}

export function tile({ id, name, status, work, queue }: Station): TemplateResult {
  const { label, tone } = STATUSES[status];
  const title = `${name ?? id}: ${label.toLowerCase()}, ${queue.length} queued`;
  return html`<li class="card station tile ${tone}" part="machine ${status}" title=${title}>
    <div class="line">
      ${icon(status)}
      <h3 class="clip">${id}</h3>
    </div>
    <div class="line small">
      <span class="clip ${status === 'working' ? 'muted' : 'toned'}">
        ${status === 'working' ? html`<span class="unseen">${label} on </span>${work[0].job.id}` : label}
      </span>
      ${queue.length > 0 ? html`<b part="queue">+${number(queue.length)}<span class="unseen"> queued</span></b>` : nothing}
    </div>
    ${bar(work.length > 0 ? shareDone(work[0]) : 0)}
  </li>`;
}

function inService(work: Work, status: MachineStatus): TemplateResult {
  const { job, step, worked, usual } = work;
  const left = worked < usual ? `${duration(usual - worked)} left` : `${duration(worked - usual)} over`;
  const note = job.status === 'blocked' ? 'done, waiting' : status === 'down' ? 'paused' : left;
  return html`<div part="job">
    <div class="line"><b class="name">${jobName(work)}</b><span class="muted small">${note}</span></div>
    ${bar(shareDone(work))}
    <p class="clip muted small">
      ${job.product} · ${step}${job.quantity ? ` · × ${number(job.quantity)}` : ''}
    </p>
  </div>`;
}

function jobName({ job, late, priority }: Ticket): TemplateResult {
  const mark = (name: 'clock' | 'priority', tone: string, words: string): TemplateResult =>
    html`<span class="mark ${tone}" role="img" aria-label=${words} title=${words}>${icon(name)}</span>`;
  return html`<span class="clip">${job.id}</span
    >${priority > 0 ? mark('priority', 'warn', 'High priority') : nothing}${late ? mark('clock', 'bad', 'Past due') : nothing}`;
}

function shareDone({ job, worked, usual }: Work): number {
  return job.status === 'blocked' || worked >= usual ? 1 : worked / usual;
}

function bar(share: number): TemplateResult {
  const value = Math.round(100 * share);
  return html`<svg
    class="bar"
    part="progress"
    role="progressbar"
    aria-label="Progress"
    aria-valuenow=${value}
  >
    <rect width="${value}%" height="100%"></rect>
  </svg>`;
}
