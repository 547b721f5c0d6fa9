import type { Forecast } from '@shoptwin/core';
import { MILLISECONDS } from '@shoptwin/core/model/time.js';
import { ticks } from 'd3-array';
import { svg, type TemplateResult } from 'lit';
import { number, unitFor } from '../shared/formats.js';
import { chart, valueAxis, type Axis } from '../shared/chart.js';
import { at, panel } from '../shared/panel.js';

/** A fan chart: parts finished so far, with the band that holds 8 runs in 10. */
export function outputPanel({
  output,
  horizon,
  dayLength,
  timeUnit,
  completed,
  operations,
}: Forecast): TemplateResult {
  const milliseconds = MILLISECONDS[timeUnit];
  const unit =
    horizon >= 3 * dayLength
      ? { name: 'd', length: dayLength * milliseconds }
      : unitFor(horizon * milliseconds);
  const end = (horizon * milliseconds) / unit.length;
  const x: Axis = {
    ticks: ticks(0, end, 4),
    share: (time) => time / end,
    label: (time) => (time > 0 ? `${number(time, 1)} ${unit.name}` : '0'),
  };
  const y = valueAxis(Math.max(completed.p90, 4));
  const points = (percentile: 'p10' | 'p50' | 'p90'): string[] =>
    output.map(({ time, completed }) => `${time / horizon},${y.share(completed[percentile])}`);

  const likely = `${number(completed.p10)} – ${number(completed.p90)}`;
  const marks = svg`<svg viewBox="0 0 1 1" preserveAspectRatio="none">
      <polygon class="fan" points=${[...points('p90'), ...points('p10').reverse()].join(' ')}></polygon>
      <polyline class="trend" points=${points('p50').join(' ')}></polyline>
    </svg>
    <circle class="median" cx="100%" cy=${at(y.share(completed.p50))}></circle>
    <text class="left callout" x="100%" y=${at(y.share(completed.p90))} dy="-0.7em">${likely}</text>`;
  const description = `Parts finished over time, reaching ${likely} in 8 runs of 10.`;
  return panel(
    'output',
    'Output',
    `Parts so far, from ${number(operations.mean)} tasks in all`,
    chart(description, x, y, marks),
  );
}
