import type { Forecast, JobForecast } from '@shoptwin/core';
import { byRisk } from '@shoptwin/core/forecast/risk.js';
import { html, nothing, type TemplateResult } from 'lit';
import type { Formats } from '../shared/formats.js';
import type { Selection } from '../shared/events.js';
import { icon } from '../shared/icons.js';
import { nothingToShow, pagedTable, panel, type Paging } from '../shared/panel.js';
import { breakdown } from './breakdown.js';
import { finishHeads, finishRows, legend } from './finishes.js';

/** With more jobs than this, there is a box to find one. */
const MOST_AT_A_GLANCE = 12;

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

  const jobs = listed(result.jobs, paging, choice);
  const finishRow = finishRows(jobs.slice(0, paging.rows), result.at!, formats);

  // To pick a machine is not to close the job.
  const { selected } = choice;
  const opened = selected?.job ?? (selected && !selected.machine ? undefined : jobs[0]?.id);

  const row = (job: JobForecast): TemplateResult => {
    const { id, product } = job;
    const opener = html`<button
      class="opener"
      aria-expanded=${id === opened}
      @click=${() => choice.select(id === opened ? undefined : id)}
    >
      ${icon('open')}<span class="clip">${id} <span class="muted product">${product}</span></span>
    </button>`;
    return html`${finishRow(job, `${id}, ${product}`, opener)}
    ${
      id === opened
        ? html`<tr>
            <td colspan="5" class="opened">${breakdown(job, result.timeUnit)}</td>
          </tr>`
        : nothing
    }`;
  };
  const search = (result.jobs.length > MOST_AT_A_GLANCE || choice.sought) && searchBox(choice);
  const list =
    jobs.length > 0
      ? pagedTable(title, finishHeads('Job'), jobs, row, paging)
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
