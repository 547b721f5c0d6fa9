/** The line from above, between the bands of its processes and its robots. */
import type { Allocation } from '@shoptwin/core';
import { ownersOf } from '@shoptwin/core/model/lines/allocation.js';
import type { Line } from '@shoptwin/core/model/lines/schema.js';
import { shifted } from '@shoptwin/core/planner/runs.js';
import { isBottleneck, spansOf } from '@shoptwin/core/planner/wording.js';
import { html, nothing, type TemplateResult } from 'lit';
import { percent } from '../shared/formats.js';
import { bottleneckMark, namesOf, type Band } from './loads.js';
import type { Draft } from './search.js';

const HUES = 6;
const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  Home: -Infinity,
  End: Infinity,
};

/** For the `style` property: a strict Content-Security-Policy allows that, but not the attribute. */
const columns = (first: number, last = first): string => `grid-column: ${first} / ${last + 1}`;

/** Machines that `given` does not have are drawn as new. */
export function layout(draft: Draft, given: Line, onMove: (allocation: Allocation) => void): TemplateResult {
  const { stations, allocation } = draft.line;
  const processOf = ownersOf(allocation.processes);
  const machine = (s: number, m: number): TemplateResult =>
    html`<i class="machine ${m >= stations[s] ? 'absent' : m >= (given.stations[s] ?? 0) ? 'new' : ''}"></i>`;
  return html`<div
    class="floor"
    dir="ltr"
    role="group"
    tabindex="0"
    aria-label="The line's ${stations.length} stations"
  >
    <div class="stations">
      ${bands(draft, 'processes', onMove)}
      ${stations.map(
        (count, s) =>
          html`<div
            class="station hue-${processOf[s] % HUES}"
            .style=${columns(s + 1)}
            role="img"
            aria-label="Station ${s + 1}: ${count === 1 ? 'one machine' : 'two machines'}"
          >
            ${machine(s, 0)}<span>${s + 1}</span>${machine(s, 1)}
          </div>`,
      )}
      ${bands(draft, 'robots', onMove)}
    </div>
  </div>`;
}

function bands({ line, trial }: Draft, band: Band, onMove: (allocation: Allocation) => void): TemplateResult {
  const runs = line.allocation[band];
  const [spans, names] = [spansOf(runs), namesOf(line, band)];
  const boundary = (b: number): TemplateResult => {
    const [{ first: least, last: now }, most] = [spans[b], spans[b + 1].last - 1];
    const moveTo = (station: number): void => {
      const by = Math.min(Math.max(station, least), most) - now;
      if (by !== 0) onMove({ ...line.allocation, [band]: shifted(runs, b + 1, b, by) });
    };
    const press = (event: KeyboardEvent): void => {
      if (!Object.hasOwn(KEY_STEPS, event.key)) return;
      event.preventDefault();
      moveTo(now + KEY_STEPS[event.key]);
    };
    const drag = ({ currentTarget, pointerId, clientX }: PointerEvent): void => {
      const handle = currentTarget as HTMLElement;
      if (!handle.hasPointerCapture(pointerId)) return;
      const { left, width } = handle.parentElement!.getBoundingClientRect();
      moveTo(Math.round(((clientX - left) / width) * line.stations.length));
    };
    return html`<div
      class="boundary ${band}"
      .style=${columns(now)}
      role="slider"
      tabindex="0"
      aria-label="Boundary of ${names[b]} and ${names[b + 1]}"
      aria-valuemin=${least}
      aria-valuemax=${most}
      aria-valuenow=${now}
      aria-valuetext="After station ${now}"
      @keydown=${press}
      @pointerdown=${({ target, pointerId }: PointerEvent) => (target as Element).setPointerCapture(pointerId)}
      @pointermove=${drag}
    ></div>`;
  };
  return html`${spans.map(
    ({ first, last }, r) =>
      html`<div
        class="band ${band} ${band === 'processes' ? `hue-${r % HUES}` : ''}"
        .style=${columns(first, last)}
        title=${names[r]}
      >
        <b class="clip">${names[r]}</b>
        <span class="share"
          >${isBottleneck(trial, band, r) ? bottleneckMark() : nothing}${trial ? percent(trial.loads[band][r]) : '…'}</span
        >
      </div>`,
  )}${spans.slice(1).map((_, b) => boundary(b))}`;
}
