/** The columns that say when a job or an order will be done. */
import type { Finish } from '@shoptwin/core/forecast/result.js';
import { toneOfChance } from '@shoptwin/core/forecast/risk.js';
import { html, nothing, svg, type TemplateResult } from 'lit';
import type { Formats } from '../shared/formats.js';
import { at } from '../shared/panel.js';
import { chancePill } from '../shared/risk.js';

export const legend = html`<span class="legend" aria-hidden="true">
  <svg class="strip">
    <line class="spread" x1="15%" x2="85%" y1="50%" y2="50%"></line>
    <circle class="median" cx="50%" cy="50%"></circle>
  </svg>
  Finish, in 8 runs of 10
  <svg class="strip thin"><line class="tick" x1="50%" x2="50%" y1="0" y2="100%"></line></svg>
  Due
</span>`;

export function finishHeads(first: string): TemplateResult {
  return html`<tr>
    <th>${first}</th>
    <th class="timeline" aria-hidden="true">Now</th>
    <th>Finish</th>
    <th class="due">Due</th>
    <th class="end">On time</th>
  </tr>`;
}

/** Makes rows whose timelines run from `instant` to the last of those on show. */
export function finishRows(
  shown: readonly Finish[],
  instant: string,
  formats: Formats,
): (item: Finish, title: string, name: TemplateResult) => TemplateResult {
  const now = Date.parse(instant);
  const ends = shown.map(({ finish, unfinished }) =>
    finish && unfinished < 0.1 ? Date.parse(finish.p90) : now,
  );
  const span = 1.04 * (Math.max(...ends) - now) || 1;
  const share = (instant: string): number => (Date.parse(instant) - now) / span;
  const when = (instant: string): string => formats.near(Date.parse(instant), now);
  return (item, title, name) => {
    const { finish, unfinished, due } = item;
    const likely =
      finish && unfinished < 0.5 && `${when(finish.p10)} – ${unfinished < 0.1 ? when(finish.p90) : 'never'}`;
    return html`<tr class=${toneOf(item)}>
      <th scope="row" title=${title}>
        ${name} ${due ? html`<span class="due-below muted clip">due ${when(due)}</span>` : nothing}
      </th>
      <td class="timeline" aria-hidden="true">${timeline(item, share)}</td>
      <td>
        ${finish && likely ? html`<b>${when(finish.p50)}</b> <span class="muted range">${likely}</span>` : 'Does not finish'}
      </td>
      <td class="due muted">${due ? when(due) : '–'}</td>
      <td class="end">${chancePill(item.onTime)}</td>
    </tr>`;
  };
}

function toneOf({ onTime, unfinished }: Finish): string {
  if (onTime === undefined) return unfinished > 0 ? 'bad' : '';
  return toneOfChance(onTime);
}

/** The likely range as a bar, the median as a dot, and the due date as a tick. */
function timeline({ finish, due }: Finish, share: (instant: string) => number): TemplateResult {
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
