/** One machine on the board, as a full card or a compact tile. */
import type { Oee } from '@shoptwin/core';
import { placesOn } from '@shoptwin/core/model/catalogue.js';
import { loadsOf, STATUSES, type MachineStatus, type Station } from '@shoptwin/core/twin/board.js';
import { familiesOn } from '@shoptwin/core/twin/state.js';
import type { Ticket } from '@shoptwin/core/twin/ticket.js';
import { html, nothing, type TemplateResult } from 'lit';
import type { Selection } from '../shared/events.js';
import { duration, number, percent } from '../shared/formats.js';
import { icon } from '../shared/icons.js';
import { pickButton } from './picking.js';

/** Jobs or batches that a card names in service, and jobs in its queue or a batch; the rest are counted. */
const MOST_WORKING = 4;
const MOST_QUEUED = 6;

export function card(
  station: Station,
  selected: Selection,
  oee: Oee | undefined,
  now: number,
): TemplateResult {
  const { spec, status, label, work, queue, inbound, given } = station;
  const loads = loadsOf(station);
  const downFor = status === 'down' && now - Date.parse(given?.since ?? '');
  const { id, name, queueLimit } = spec;
  const places = placesOn(spec);
  const { tone } = STATUSES[status];
  return html`<li class="card station ${tone} ${markOf(station, selected)}" part="machine ${status}">
    <div class="line heading">
      <h3 title=${id}>${pickButton('machine', id, selected)}</h3>
      <span class="pill">${icon(status)}${label}${downFor ? ` ${duration(downFor)}` : ''}</span>
    </div>
    <div class="line muted small">
      <span class="clip" title=${name ?? nothing}>${name}</span>
      ${places > 1 ? html`<span>${work.length} of ${places} in use</span>` : nothing}
    </div>
    <div class="jobs">
      ${work.length === 0 ? html`<p class="clip muted">${whyVacant(station)}</p>` : loads.slice(0, MOST_WORKING).map((load) => inService(load, status, selected))}
      ${loads.length > MOST_WORKING ? html`<p class="muted small">and ${loads.length - MOST_WORKING} more</p>` : nothing}
    </div>
    <div class="queue small" part="queue">
      <span class="muted"
        >Queue <b>${number(queue.length)}</b>${queueLimit === undefined ? '' : `/${queueLimit}`}</span
      >
      ${chips([...queue, ...inbound], MOST_QUEUED, selected)}
    </div>
    ${oee ? oeeLine(oee) : nothing}
  </li>`;
}

export function tile(station: Station, selected: Selection, oee: Oee | undefined): TemplateResult {
  const { spec, status, label, work, queue } = station;
  const { id, name } = spec;
  const { tone } = STATUSES[status];
  const title = `${name ?? id}: ${label.toLowerCase()}, ${queue.length} queued${oee?.oee ? `, OEE ${percent(oee.oee)}` : ''}`;
  return html`<li
    class="card station tile ${tone} ${markOf(station, selected)}"
    part="machine ${status}"
    title=${title}
  >
    <div class="line">
      ${icon(status)}
      <h3 class="clip">${pickButton('machine', id, selected)}</h3>
    </div>
    <div class="line small">
      <span class="clip ${status === 'working' ? 'muted' : 'toned'}">
        ${status === 'working' ? html`<span class="unseen">${label} on </span>${pickButton('job', work[0].job.id, selected)}` : label}
      </span>
      ${queue.length > 0 ? html`<b part="queue">+${number(queue.length)}<span class="unseen"> queued</span></b>` : nothing}
    </div>
    ${bar(work.length > 0 ? shareDone(work[0]) : 0)}
  </li>`;
}

/** The machine that holds the picked job is marked too, as it may have no room to name it. */
function markOf({ spec, work, queue, inbound }: Station, { job: picked, machine }: Selection): string {
  if (spec.id === machine) return 'picked';
  const holds = (tickets: Ticket[]): boolean => tickets.some(({ job }) => job.id === picked);
  return picked !== undefined && [work, queue, inbound].some(holds) ? 'holds-picked' : '';
}

function whyVacant({ spec, status, queue, stop, given }: Station): string {
  const setUpFor = familiesOn(given);
  if (stop) return stop;
  if (spec.batch && status === 'idle' && queue.length > 0) return 'Filling a batch';
  return setUpFor.length > 0 ? `Set up for ${[...new Set(setUpFor)].join(', ')}` : 'No job';
}

function inService(load: Ticket[], status: MachineStatus, selected: Selection): TemplateResult {
  const [work] = load;
  const isBatch = load.length > 1;
  const { job, step, quantity, worked, usual } = work;
  const left = worked < usual ? `${duration(usual - worked)} left` : `${duration(worked - usual)} over`;
  const running = !job.paused && (status === 'working' || status === 'setup');
  const halted = status === 'stale' ? 'last seen' : 'paused';
  const note = job.status === 'blocked' ? 'done, waiting' : running ? left : halted;
  const what = isBatch
    ? [...new Set(load.map(({ job }) => job.product))].join(', ')
    : `${job.product}${quantity > 1 ? ` × ${number(quantity)}` : ''}`;
  const facts = `${what} · ${job.status === 'setup' ? 'setup for ' : ''}${step}`;
  return html`<div part="job">
    <div class="line">
      <b class="name">${isBatch ? `Batch of ${load.length}` : jobName(work, selected)}</b>
      <span class="muted small">${note}</span>
    </div>
    ${bar(shareDone(work))}
    <p class="clip muted small" title=${facts}>${facts}</p>
    ${isBatch ? html`<p class="batch small">${chips(load, MOST_QUEUED, selected)}</p>` : nothing}
    ${job.operator ? html`<p class="name muted small">${icon('unstaffed')}<span class="clip">${job.operator}</span></p>` : nothing}
  </div>`;
}

/** Names the first jobs and the picked one, and counts the rest. */
export function chips(tickets: Ticket[], most: number, selected: Selection): TemplateResult {
  const chip = (ticket: Ticket): TemplateResult =>
    ticket.job.status === 'moving'
      ? html`<span class="chip inbound" title="On its way"
          >${icon('moving')}${jobName(ticket, selected)}</span
        >`
      : html`<span class="chip">${jobName(ticket, selected)}</span>`;
  const named = tickets.filter(({ job }, place) => place < most || job.id === selected.job);
  const rest = tickets.length - named.length;
  return html`${named.map(chip)}${rest > 0 ? html` <span class="muted">+${number(rest)}</span>` : nothing}`;
}

function oeeLine({ oee, availability, effectiveness, quality }: Oee): TemplateResult {
  const factors = Object.entries({
    Availability: availability,
    Effectiveness: effectiveness,
    Quality: quality,
  });
  const factor = ([name, share]: [string, number | null]): unknown =>
    share === null ? nothing : html`<span><abbr title=${name}>${name[0]}</abbr> ${percent(share)}</span> `;
  return html`<p class="oee muted small" part="oee">
    <span>OEE today <b>${oee === null ? 'unknown' : percent(oee)}</b></span>
    <span class="factors">${factors.map(factor)}</span>
  </p>`;
}

function jobName({ job, late, priority }: Ticket, selected: Selection): TemplateResult {
  const mark = (name: 'clock' | 'priority', tone: string, words: string): TemplateResult =>
    html`<span class="mark ${tone}" role="img" aria-label=${words} title=${words}>${icon(name)}</span>`;
  return html`${pickButton('job', job.id, selected)}${priority > 0 ? mark('priority', 'warn', 'High priority') : nothing}${late ? mark('clock', 'bad', 'Past due') : nothing}`;
}

function shareDone({ job, worked, usual }: Ticket): number {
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
