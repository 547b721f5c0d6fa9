import type { Forecast, JobForecast } from '@shoptwin/core';
import { byRisk, toneOfChance } from '@shoptwin/core/forecast/risk.js';
import { html, nothing, svg, type TemplateResult } from 'lit';
import type { Formats } from '../shared/formats.js';
import type { Selection } from '../shared/events.js';
import { icon } from '../shared/icons.js';
import { at, nothingToShow, pagedTable, panel, type Paging } from '../shared/panel.js';
import { chancePill } from '../shared/risk.js';
import { breakdown } from './breakdown.js';

/** With more jobs than this, there is a box to find one. */
const MOST_AT_A_GLANCE = 12;

const legend = html`<span class="legend" aria-hidden="true">
  <svg class="strip">
    <line class="spread" x1="15%" x2="85%" y1="50%" y2="50%"></line>
    <circle class="median" cx="50%" cy="50%"></circle>
  </svg>
  Finish, in 8 runs of 10
  <svg class="strip thin"><line class="tick" x1="50%" x2="50%" y1="0" y2="100%"></line></svg>
  Due
</span>`;

/** The job whose time is on show. Until the user picks, it is the one most at risk. */
export interface Choice {
  selected: Selection | undefined;
  select(job?: string): void;
  /** What the user has typed to find a job. */
  sought: string;
  seek(text: string): void;
}

export function jobsPanel(
  result: Forecast,
  formats: Formats,
  paging: Paging,
  choice: Choice,
): TemplateResult {
  const title = 'Jobs by risk of lateness';
  if (result.jobs.length === 0)
    return panel('jobs', title, '', nothingToShow('There are no jobs in the shop now.'));

  const now = Date.parse(result.at!);
  const jobs = listed(result.jobs, paging, choice);
  const ends = jobs
    .slice(0, paging.rows)
    .map(({ finish, unfinished }) => (finish && unfinished < 0.1 ? Date.parse(finish.p90) : now));
  const span = 1.04 * (Math.max(...ends) - now) || 1;
  const share = (instant: string): number => (Date.parse(instant) - now) / span;
  const when = (instant: string): string => formats.near(Date.parse(instant), now);

  // To pick a machine is not to close the job.
  const { selected } = choice;
  const opened = selected?.job ?? (selected && !selected.machine ? undefined : jobs[0]?.id);

  const row = (job: JobForecast): TemplateResult => {
    const { id, product, finish, unfinished, due } = job;
    const likely =
      finish && unfinished < 0.5 && `${when(finish.p10)} – ${unfinished < 0.1 ? when(finish.p90) : 'never'}`;
    return html`<tr class=${toneOf(job)}>
        <th scope="row" title="${id}, ${product}">
          <button
            class="opener"
            aria-expanded=${id === opened}
            @click=${() => choice.select(id === opened ? undefined : id)}
          >
            ${icon('open')}<span class="clip">${id} <span class="muted product">${product}</span></span>
          </button>
          ${due ? html`<span class="due-below muted clip">due ${when(due)}</span>` : nothing}
        </th>
        <td class="timeline" aria-hidden="true">${timeline(job, share)}</td>
        <td>
          ${finish && likely ? html`<b>${when(finish.p50)}</b> <span class="muted range">${likely}</span>` : 'Does not finish'}
        </td>
        <td class="due muted">${due ? when(due) : '–'}</td>
        <td class="end">${chancePill(job.onTime)}</td>
      </tr>
      ${
        id === opened
          ? html`<tr>
              <td colspan="5" class="opened">${breakdown(job, result.timeUnit)}</td>
            </tr>`
          : nothing
      }`;
  };
  const heads = html`<tr>
    <th>Job</th>
    <th class="timeline" aria-hidden="true">Now</th>
    <th>Finish</th>
    <th class="due">Due</th>
    <th class="end">On time</th>
  </tr>`;
  const search = (result.jobs.length > MOST_AT_A_GLANCE || choice.sought) && searchBox(choice);
  const list =
    jobs.length > 0
      ? pagedTable(title, heads, jobs, row, paging)
      : nothingToShow('No job in the shop matches.');
  return panel('jobs', title, html`${legend}${search || nothing}`, list);
}

/** Those that match, by risk. One that was picked in another view leads, if it would be out of sight. */
function listed(all: JobForecast[], { rows }: Paging, { sought, selected }: Choice): JobForecast[] {
  const text = sought.trim().toLowerCase();
  const jobs = byRisk(all.filter(({ id, product }) => `${id} ${product}`.toLowerCase().includes(text)));
  const place = jobs.findIndex(({ id }) => id === selected?.job);
  if (place >= rows) jobs.unshift(...jobs.splice(place, 1));
  return jobs;
}

function searchBox({ sought, seek }: Choice): TemplateResult {
  return html`<input
    type="search"
    part="search"
    aria-label="Find a job"
    placeholder="Find a job"
    .value=${sought}
    @input=${({ target }: { target: HTMLInputElement }) => seek(target.value)}
  />`;
}

function toneOf({ onTime, unfinished }: JobForecast): string {
  if (onTime === undefined) return unfinished > 0 ? 'bad' : '';
  return toneOfChance(onTime);
}

/** The likely range as a bar, the median as a dot, and the due date as a tick. */
function timeline({ finish, due }: JobForecast, share: (instant: string) => number): TemplateResult {
  const dueAt = due === undefined ? Infinity : share(due);
  return html`<svg class="strip">
    <line class="track" x1="0" x2="100%" y1="50%" y2="50%"></line>
    ${
      finish
        ? svg`<line class="spread" x1=${at(share(finish.p10))} x2=${at(share(finish.p90))} y1="50%" y2="50%"></line>
          <circle class="median" cx=${at(share(finish.p50))} cy="50%"></circle>`
        : nothing
    }
    ${dueAt >= 0 && dueAt <= 1 ? svg`<line class="tick" x1=${at(dueAt)} x2=${at(dueAt)} y1="0" y2="100%"></line>` : nothing}
  </svg>`;
}
