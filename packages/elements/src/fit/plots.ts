import type { Candidate, Duration, Fit } from '@shoptwin/core';
import { nice, ticks } from 'd3-array';
import { html, nothing, svg, type TemplateResult } from 'lit';
import { chart, valueAxis, type Axis } from '../shared/chart.js';
import { counted, number } from '../shared/formats.js';
import { at, panel } from '../shared/panel.js';
import { brief, familyOf } from './wording.js';

/** How far a density may rise above the tallest bar. Some have no upper bound. */
const HEADROOM = 1.3;

const short = new Intl.NumberFormat(undefined, { notation: 'compact', maximumSignificantDigits: 6 });

function timeAxis(from: number, to: number): Axis {
  return {
    ticks: ticks(from, to, 5),
    share: (time) => (time - from) / (to - from),
    label: (time) => short.format(time),
  };
}

/** Draws shapes whose coordinates are shares of the chart, and cuts off what leaves it. */
function inShares(shapes: unknown): TemplateResult {
  return svg`<svg class="shapes" viewBox="0 0 1 1" preserveAspectRatio="none">${shapes}</svg>`;
}

function keyOf(mark: string, name: string): TemplateResult {
  return html`<span class="key"><span class="swatch ${mark}"></span>${name}</span>`;
}

export function histogramPanel(
  { histogram: { bins, above }, candidates }: Fit,
  chosen: Candidate,
): TemplateResult {
  const x = timeAxis(bins[0].from, bins.at(-1)!.to);
  // A density times the bars' width is a share of the values, which is plainer to read.
  const percentOf = (density: number): number => 100 * density * (bins[0].to - bins[0].from);
  const tallest = Math.max(...bins.map(({ density }) => density));
  const peak = Math.max(...candidates.flatMap(({ curve }) => curve.density));
  const y = valueAxis(percentOf(Math.min(Math.max(tallest, peak), HEADROOM * tallest)), '%');
  const level = (density: number): number => Math.max(y.share(percentOf(density)), -1);

  const bars = bins.map(
    ({ from, to, count, density }) =>
      svg`<rect class="bar" x=${x.share(from)} width=${x.share(to) - x.share(from)} y=${level(density)} height=${1 - level(density)}>
        <title>${brief(Math.max(from, 0))} to ${brief(to)}: ${counted(count, 'value')}</title>
      </rect>`,
  );
  const curveOf = ({ curve }: Candidate, mark: string): TemplateResult =>
    svg`<polyline class="curve ${mark}" points=${curve.x.map((time, i) => `${x.share(time)},${level(curve.density[i])}`).join(' ')}></polyline>`;
  const others = candidates.filter((one) => one !== chosen).map((one) => curveOf(one, 'other'));
  const name = familyOf(chosen.distribution);
  return panel(
    'histogram',
    'Histogram',
    html`${keyOf('bar', 'Data')} ${keyOf('chosen', name)} ${keyOf('other', 'Others')}`,
    html`${chart(`The share of values in each of ${bins.length} bins, with the ${name} density.`, x, y, inShares([bars, others, curveOf(chosen, 'chosen')]))}
      <p class="note muted axis">Time${above > 0 ? `, with ${number(above)} more far to the right` : ''}</p>`,
  );
}

export function qqPanel({ distribution, qq: { fitted, observed } }: Candidate): TemplateResult {
  const all = [...fitted, ...observed];
  const x = timeAxis(...nice(Math.min(...all), Math.max(...all), 5));
  const y: Axis = { ...x, share: (time) => 1 - x.share(time) };
  const name = familyOf(distribution);
  const marks = svg`<line class="diagonal" x1="0" y1="100%" x2="100%" y2="0"></line>
    ${fitted.map(
      (time, i) =>
        svg`<circle class="point" cx=${at(x.share(time))} cy=${at(y.share(observed[i]))}>
          <title>Fitted ${brief(time)}, observed ${brief(observed[i])}</title>
        </circle>`,
    )}`;
  return panel(
    'qq',
    'Q-Q plot',
    'A good fit follows the line',
    html`${chart(`The quantiles of the data against those of the ${name} distribution.`, x, y, marks)}
      <p class="note muted axis">${name} quantiles across, the data’s up</p>`,
  );
}

export function estimatePanel(duration: Duration): TemplateResult | typeof nothing {
  if (typeof duration === 'number' || duration.type !== 'triangular') return nothing;
  const { min, mode, max } = duration;
  const x = timeAxis(...nice(min, max, 5));
  const y: Axis = { ...valueAxis(1), ticks: [0], label: () => '' };
  const range = `From ${brief(min)} to ${brief(max)}, and most often near ${brief(mode)}`;
  const triangle = svg`<polygon class="bar" points="${x.share(min)},1 ${x.share(mode)},0 ${x.share(max)},1"></polygon>`;
  return panel('estimate', 'Its shape', range, chart(range, x, y, inShares(triangle)));
}
