import type { JobForecast, TimeUnit } from '@shoptwin/core';
import { partsOf } from '@shoptwin/core/forecast/causes.js';
import { MILLISECONDS } from '@shoptwin/core/model/time.js';
import { html, nothing, svg, type TemplateResult } from 'lit';
import { duration, percent } from '../shared/formats.js';
import { at } from '../shared/panel.js';

/** Parts that are named beneath the bar. */
const MOST_NAMED = 8;

/** Where a job's remaining time goes, as one bar and its key, the longest part first. */
export function breakdown(
  { breakdown, remaining, scrapped }: JobForecast,
  timeUnit: TimeUnit,
): TemplateResult {
  if (!breakdown || !remaining)
    return html`<p class="muted">
      ${scrapped > 0.5 ? 'It is scrapped' : 'It is still waiting'} when the runs end.
    </p>`;
  const unit = MILLISECONDS[timeUnit];
  const parts = partsOf(breakdown);
  const named = parts.filter(({ time }) => time >= 0.005 * remaining.mean).sort((a, b) => b.time - a.time);
  let before = 0;
  const pieces = parts.map(({ cause, name, time }) => {
    const x = at(before / remaining.mean);
    before += time;
    return svg`<rect class="cause ${cause}" x=${x} width=${at(time / remaining.mean)} height="100%"><title>${name}</title></rect>`;
  });
  return html`<div class="breakdown" part="breakdown">
    <p class="muted">
      Where its ${duration(remaining.mean * unit)} go, on
      average${scrapped > 0 ? `. It is scrapped in ${percent(scrapped)} of runs` : nothing}
    </p>
    <svg class="strip" aria-hidden="true">${pieces}</svg>
    <ul>
      ${named.slice(0, MOST_NAMED).map(({ cause, name, time }) => html`<li><i class="cause ${cause}"></i><span class="clip">${name}</span><b>${duration(time * unit)}</b></li>`)}
    </ul>
  </div>`;
}
