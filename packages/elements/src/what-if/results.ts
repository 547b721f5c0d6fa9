import type { BottleneckResult, Comparison, Difference, Forecast, Measure } from '@shoptwin/core';
import { directionOf, MEASURE_NAMES, verdictOn } from '@shoptwin/core/forecast/scenarios/verdict.js';
import { MILLISECONDS } from '@shoptwin/core/model/time.js';
import { max } from 'd3-array';
import { html, nothing, type TemplateResult } from 'lit';
import { inUnit, number, unitFor, type Formats } from '../shared/formats.js';
import { icon } from '../shared/icons.js';
import { at, pagedTable, panel, type Paging } from '../shared/panel.js';
import { chancePill } from '../shared/risk.js';
import { badge } from './editor.js';
import { jobRowsOf, type JobRow, type Outcome } from './job-rows.js';

type Figure = Measure | 'remaining';

const TONES = { better: 'good', worse: 'bad', unclear: '' };

/** Writes figures of one measure in one unit, which suits the largest of them. */
function writerFor(measure: Figure, { timeUnit }: Forecast, largest: number): (value: number) => string {
  if (measure !== 'remaining' && !MEASURE_NAMES[measure].isTime)
    return (value) => number(value, value < 1 ? 2 : value < 100 ? 1 : 0);
  const unit = unitFor(largest * MILLISECONDS[timeUnit]);
  return (value) => `${inUnit(value * MILLISECONDS[timeUnit], unit)} ${unit.name}`;
}

/** The change, the 95% margin on either side of it, and whether it is for the better. */
function change(measure: Figure, difference: Difference, baseline: Forecast): TemplateResult {
  const { mean, ci95 } = difference;
  const verdict = verdictOn(measure, difference);
  const write = writerFor(measure, baseline, Math.max(Math.abs(mean), ci95[1] - mean));
  const mark = verdict === 'unclear' ? nothing : icon(verdict === 'better' ? 'check' : 'down');
  if (verdict === 'unclear' && ci95[1] - ci95[0] <= 1e-9 * Math.abs(difference.before))
    return html`<span class="muted">No change</span>`;
  if (write(Math.abs(mean)) === write(0)) return html`<span class="muted">Next to none</span>`;
  return html`<span
      class="delta ${TONES[verdict]}"
      title=${verdict === 'unclear' ? 'No clear change' : verdict}
    >
      ${mark}<span class="unseen">${verdict} </span>${mean < 0 ? '−' : '+'}${write(Math.abs(mean))}
    </span>
    <span class="muted range">± ${write(ci95[1] - mean)}</span>`;
}

function heads({ scenarios }: Comparison, first: string): TemplateResult {
  return html`<tr>
    <th>${first}</th>
    <th>As it is</th>
    ${scenarios.map(
      ({ name }, s) =>
        html`<th title=${name}>
          <span class="named">${badge(s)}<span class="clip">${name}</span></span>
        </th>`,
    )}
  </tr>`;
}

export function comparisonPanel(comparison: Comparison): TemplateResult {
  const { baseline, scenarios } = comparison;
  const measures = (Object.keys(MEASURE_NAMES) as Measure[]).filter((measure) =>
    scenarios.some(({ differences }) => differences[measure]),
  );
  const row = (measure: Measure): TemplateResult => {
    const all = scenarios.map(({ differences }) => differences[measure]);
    const { before } = all.find((difference) => difference)!;
    return html`<tr>
      <th scope="row">${MEASURE_NAMES[measure].name}</th>
      <td><b>${before === 0 ? 'None' : writerFor(measure, baseline, before)(before)}</b></td>
      ${all.map((difference) => html`<td>${difference ? change(measure, difference, baseline) : '–'}</td>`)}
    </tr>`;
  };
  const table = pagedTable('Differences', heads(comparison, 'On average'), measures, row, {
    rows: Infinity,
    showMore() {},
  });
  return panel('comparison', 'What changes', 'With 95% margins. Grey is no clear change', table);
}

/** Each job's chance and finish under each scenario, and how far that moves its finish. */
export function jobsPanel(
  comparison: Comparison,
  formats: Formats,
  paging: Paging,
  picked: string | undefined,
): TemplateResult | typeof nothing {
  const { baseline } = comparison;
  const when = (instant: string): string => formats.near(Date.parse(instant), Date.parse(baseline.at!));
  const rows = jobRowsOf(comparison, picked);
  if (rows.length === 0) return nothing;
  const cell = ({ job, shift }: Outcome): TemplateResult => {
    if (!job) return html`<td class="muted">–</td>`;
    const finish = job.finish && job.unfinished < 0.5 ? when(job.finish.p50) : 'Never';
    return html`<td>
      <span class="outcome">${job.onTime === undefined ? nothing : chancePill(job.onTime)} ${finish}</span>
      ${shift && verdictOn('remaining', shift) !== 'unclear' ? html`<p class="shift">${change('remaining', shift, baseline)}</p>` : nothing}
    </td>`;
  };
  const row = ({ id, due, outcomes }: JobRow): TemplateResult =>
    html`<tr>
      <th scope="row" class="clip" title=${id}>
        ${id} ${due ? html`<span class="muted range">due ${when(due)}</span>` : nothing}
      </th>
      ${outcomes.map(cell)}
    </tr>`;
  return panel(
    'jobs',
    'Each job',
    'The chance of being on time, the likeliest finish, and any clear change in it',
    pagedTable('Jobs', heads(comparison, 'Job'), rows, row, paging),
  );
}

export function bottleneckPanel(result: BottleneckResult, paging: Paging): TemplateResult {
  const { baseline, measure, bottleneck, clear, machines } = result;
  const gain = ({ mean }: Difference): number => mean * directionOf(measure);
  const most = max(machines, ({ difference }) => gain(difference))!;
  const row = ({ id, difference }: BottleneckResult['machines'][number]): TemplateResult =>
    html`<tr class=${id === bottleneck ? 'marked' : ''}>
      <th scope="row" class="clip" title=${id}>${id}</th>
      <td class="load">
        <svg class="gain" aria-hidden="true">
          <rect width=${at(most > 0 ? gain(difference) / most : 0)} height="100%"></rect>
        </svg>
      </td>
      <td>${change(measure, difference, baseline)}</td>
    </tr>`;
  const title =
    bottleneck === null
      ? 'No one machine clearly helps'
      : `${bottleneck} is the bottleneck${clear ? '' : `, with ${machines[1].id} close behind`}`;
  const head = html`<tr>
    <th colspan="2">Machine</th>
    <th>${MEASURE_NAMES[measure].name}</th>
  </tr>`;
  return panel(
    'bottleneck',
    title,
    'The gain from making each 10% faster',
    pagedTable('Bottleneck', head, machines, row, paging),
  );
}
