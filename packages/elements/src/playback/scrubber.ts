import type { PastFailure } from '@shoptwin/core';
import { html, nothing, svg, type TemplateResult } from 'lit';
import type { Position } from '../shared/events.js';
import type { Formats } from '../shared/formats.js';
import { at, WHEN_NAMES } from '../shared/panel.js';
import type { Scale } from './scale.js';

/** Within this many places of now, the thumb snaps to it. An arrow key moves it by one, and so cannot step over. */
const SNAP = 0.6;

export function scrubber(
  scale: Scale,
  { when, time }: Position,
  failures: readonly PastFailure[],
  formats: Formats,
  seek: (instant: number | 'now') => void,
): TemplateResult {
  const { from, now, to, placeOfNow } = scale;
  const instant = Date.parse(time);
  // The shop may have overtaken a future that is still on show.
  const place = scale.placeOf(when === 'future' ? Math.max(instant, now) : instant);
  const middle = at(placeOfNow / 100);
  const input = ({ target }: Event): void => {
    const slider = target as HTMLInputElement;
    const chosen = slider.valueAsNumber;
    const isNow = Math.abs(chosen - placeOfNow) < SNAP || scale.instantAt(chosen) === now;
    if (isNow) slider.valueAsNumber = placeOfNow;
    seek(isNow ? 'now' : scale.instantAt(chosen));
  };
  const marked = failures.filter((failure) => failure.to >= from);
  const mark = (failure: PastFailure): TemplateResult => {
    const [start, end] = [failure.from, failure.to].map((edge) => at(scale.placeOf(edge) / 100));
    return svg`<line class="failure" x1=${start} x2=${end} y1="12%" y2="12%"></line>`;
  };
  return html`<div class="scrubber ${when} ${to > now ? 'has-future' : ''}" part="scrubber">
    <svg class="track" aria-hidden="true">
      <line class=${from < now ? 'recorded' : 'unrecorded'} x2=${middle} y1="50%" y2="50%"></line>
      <line class="simulated" x1=${middle} x2="100%" y1="50%" y2="50%"></line>
      ${marked.map(mark)}
      <line class="present" x1=${middle} x2=${middle} y1="10%" y2="100%"></line>
    </svg>
    <input
      type="range"
      min="0"
      max="100"
      step="any"
      aria-label="Time on show"
      aria-valuetext="${WHEN_NAMES[when]}, ${formats.full(instant)}"
      .value=${String(place)}
      @input=${input}
    />
    <div class="ends muted" aria-hidden="true">
      <span
        ><b class="past">Past</b>
        <span>${from < now ? `from ${formats.near(from, now)}` : 'none yet'}</span>
        ${marked.length > 0 ? html`<span class="key bad"><b>Failures</b> are marked above</span>` : nothing}</span
      >
      <b class="now">Now</b>
      ${to > now ? html`<span><b class="future">Simulated</b> <span>to ${formats.near(to, now)}</span></span>` : nothing}
    </div>
  </div>`;
}
