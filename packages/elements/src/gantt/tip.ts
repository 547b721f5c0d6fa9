import { html, nothing, type TemplateResult } from 'lit';
import { duration, percent, type Formats } from '../shared/formats.js';
import type { Bar } from './bars.js';

/** What is known of one bar, in words. */
export function describeBar(bar: Bar, now: number, formats: Formats): TemplateResult {
  const { kind, job, product, step, machine, from, to, paused = 0, open, outlook } = bar;
  const when = (instant: number): string => formats.near(instant, now);
  const likely = (label: string, median: number, [low, high]: [number, number]): TemplateResult =>
    html`<p>
      ${label}
      <b>${when(median)}</b>
      ${when(low) === when(high) ? nothing : html`<span class="muted">likely ${when(low)} – ${when(high)}</span>`}
    </p>`;
  const doubts = [
    outlook && outlook.chance < 1 && `Happens in ${percent(outlook.chance)} of runs`,
    outlook && outlook.share < 1 && `On ${machine} with a chance of ${percent(outlook.share)}`,
  ].filter(Boolean);
  const times = outlook
    ? html`${open ? nothing : likely('Starts', from, outlook.start)}${likely('Ends', to, outlook.end)}`
    : html`<p>
        ${when(from)} – ${open ? 'now' : when(to)}
        <span class="muted"
          >${duration(to - from)}${paused >= 1000 ? `, paused for ${duration(paused)}` : ''}</span
        >
      </p>`;
  return html`<p><b>${job}</b> <span class="muted">${product}</span></p>
    <p>${kind === 'setup' ? 'Setup for ' : ''}${step}${machine === undefined ? '' : ` on ${machine}`}</p>
    ${times} ${doubts.map((doubt) => html`<p class="muted">${doubt}</p>`)}`;
}
