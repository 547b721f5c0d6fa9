import type { Forecast, TargetForecast } from '@shoptwin/core';
import { html, nothing, svg, type TemplateResult } from 'lit';
import { number, PERIOD_NAMES, type Formats } from '../shared/formats.js';
import { at, panel } from '../shared/panel.js';
import { chancePill } from '../shared/risk.js';

/** For each period: what is made so far, what is expected by its end, and its target. */
export function targetsPanel({ targets, at: instant }: Forecast, formats: Formats): TemplateResult {
  const now = Date.parse(instant!);
  const row = ({
    per,
    name,
    to,
    made,
    countedSince,
    total,
    target,
    chance,
  }: TargetForecast): TemplateResult => {
    const x = (parts: number): string => at(parts / (1.04 * Math.max(total.p90, target ?? 0, 1)));
    const since = countedSince ? ` since ${formats.near(Date.parse(countedSince), now)}` : '';
    const [low, high] = [number(total.p10), number(total.p90)];
    const by = per === 'shift' ? ` by ${formats.near(Date.parse(to), now)}` : '';
    return html`<li>
      <div class="line">
        <span class="clip" title=${name ?? nothing}>
          <b>${PERIOD_NAMES[per]}</b>
          ${target === undefined ? nothing : html`<span class="muted">target ${number(target)}</span>`}
        </span>
        ${chance === undefined ? nothing : chancePill(chance)}
      </div>
      <svg class="strip" aria-hidden="true">
        <rect class="room" width="100%" height="100%"></rect>
        <rect class="coming" width=${x(total.mean)} height="100%"></rect>
        <rect class="made" width=${x(made)} height="100%"></rect>
        <line class="whisker" x1=${x(total.p10)} x2=${x(total.p90)} y1="50%" y2="50%"></line>
        ${target === undefined ? nothing : svg`<line class="tick" x1=${x(target)} x2=${x(target)} y1="-15%" y2="115%"></line>`}
      </svg>
      <p class="muted"><b>${number(made)}</b> made${since}</p>
      <p class="muted">
        <b>${number(total.mean)}</b> expected${by}${low === high ? '' : `, likely ${low}–${high}`}
      </p>
    </li>`;
  };
  const note = targets.some(({ target }) => target !== undefined) ? 'With the chance of reaching each' : '';
  return panel(
    'targets',
    'Parts against target',
    note,
    html`<ul class="gauges">
      ${targets.map(row)}
    </ul>`,
  );
}
