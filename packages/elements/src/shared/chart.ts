/** The frame that the charts share. Everything is placed in percentages, so a chart fits any box with no script. */
import { nice, ticks } from 'd3-array';
import { html, svg, type TemplateResult } from 'lit';
import { number } from './formats.js';
import { at } from './panel.js';

export interface Axis {
  ticks: number[];
  /** Where a value falls, from 0 to 1. */
  share: (value: number) => number;
  label: (value: number) => string;
}

const compact = (value: number): string =>
  value >= 1e6
    ? `${number(value / 1e6, 2)}M`
    : value >= 1e4
      ? `${number(value / 1e3, 1)}k`
      : number(value, 2);

/** From zero to a round number at or above `most`. It runs downward, as SVG does. */
export function valueAxis(most: number, unit = ''): Axis {
  const [, top] = nice(0, most || 1, 4);
  return {
    ticks: ticks(0, top, 4),
    share: (value) => 1 - value / top,
    label: (value) => `${compact(value)} ${unit}`,
  };
}

export function chart(description: string, x: Axis, y: Axis, marks: unknown): TemplateResult {
  return html`<div class="chart">
    <svg role="img" aria-label=${description}>
      ${y.ticks.map((tick) => {
        const level = at(y.share(tick));
        return svg`<line class="track" x1="0" x2="100%" y1=${level} y2=${level}></line>
          <text class="left" x="0" y=${level} dx="-0.6em" dy="0.35em">${y.label(tick)}</text>`;
      })}
      ${x.ticks.map((tick) => svg`<text x=${at(x.share(tick))} y="100%" dy="1.5em">${x.label(tick)}</text>`)}
      ${marks}
    </svg>
  </div>`;
}
