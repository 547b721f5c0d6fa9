import { ticks } from 'd3-array';
import { html, svg, type TemplateResult } from 'lit';
import { chart, valueAxis, type Axis } from '../shared/chart.js';
import { counted, number, percent, unitFor } from '../shared/formats.js';
import { at, nothingToShow, panel } from '../shared/panel.js';
import type { Layer } from './layer.js';
import type { Trial } from './trial.js';

/** Seconds: the least that a chart covers. */
const LEAST_SPAN = 60;

/** A line through points whose x and y are shares of the box. */
function line(points: (readonly [number, number])[]): TemplateResult {
  return svg`<svg viewBox="0 0 1 1" preserveAspectRatio="none">
    <polyline class="trend" points=${points.map(([x, y]) => `${x.toFixed(4)},${y.toFixed(3)}`).join(' ')}></polyline>
  </svg>`;
}

export function utilizationPanel({ members, activity, utilizations: { points } }: Layer): TemplateResult {
  const end = points.at(-1)?.time;
  const rows = members.flatMap(({ name }, m) => {
    const { workers, utilization } = activity[m];
    if (workers === 0) return [];
    return html`<li>
      <span class="clip" title=${name}>${name}</span>
      <svg class="bar" aria-hidden="true"><rect width=${at(utilization)} height="100%"></rect></svg>
      <b>${percent(utilization)}</b>
      <svg class="spark" aria-hidden="true">
        ${line(points.map(({ time, value }) => [time / end!, 1 - value[m]]))}
      </svg>
    </li>`;
  });
  return panel(
    'utilization',
    'Utilisation',
    'Share of time busy, and its course over the run',
    rows.length > 0
      ? html`<ul class="loads" tabindex="0" aria-label="Utilisation of each member">
          ${rows}
        </ul>`
      : nothingToShow('Nothing in this layer has a state that shows busy.'),
  );
}

export function outputPanel({ output: { points }, status: { time, output } }: Trial): TemplateResult {
  const end = Math.max(time, LEAST_SPAN);
  const unit = unitFor(1000 * end);
  const span = (1000 * end) / unit.length;
  const x: Axis = {
    ticks: ticks(0, span, 4),
    share: (tick) => tick / span,
    label: (tick) => (tick > 0 ? `${number(tick, 1)} ${unit.name}` : '0'),
  };
  const y = valueAxis(Math.max(output, 4));
  const made = counted(output, 'part');
  return panel(
    'output',
    'Output',
    output > 0 && time > 0 ? `${made}, ${number((3600 * output) / time, 1)} an hour` : 'No part has left yet',
    chart(
      `Parts that have left over time, reaching ${made}.`,
      x,
      y,
      line(points.map(({ time, value }) => [time / end, y.share(value)])),
    ),
  );
}
