import type { Forecast } from '@shoptwin/core';
import { MILLISECONDS } from '@shoptwin/core/model/time.js';
import { ticks } from 'd3-array';
import { svg, type TemplateResult } from 'lit';
import { counted, duration, number, percent, unitFor } from '../shared/formats.js';
import { chart, valueAxis, type Axis } from '../shared/chart.js';
import { at, nothingToShow, panel } from '../shared/panel.js';

/** A column for each day's mean response, with its likely range, and the peak day marked. */
export function responsePanel({
  days,
  peakDay,
  responseTime,
  busyDays,
  slowShare,
  timeUnit,
}: Forecast): TemplateResult {
  const title = 'Response by day';
  const peak = days.find(({ day }) => day === peakDay);
  if (!peak?.responseTime || !responseTime)
    return panel('response', title, '', nothingToShow('No task finishes in this time.'));

  const milliseconds = MILLISECONDS[timeUnit];
  const unit = unitFor(responseTime.mean * milliseconds);
  const scaled = (time: number): number => (time * milliseconds) / unit.length;
  const lastDay = days.at(-1)!.lastDay;
  const x: Axis = {
    ticks: ticks(1, lastDay, Math.min(lastDay, 4)).filter(Number.isInteger),
    share: (day) => (day - 0.5) / lastDay,
    label: (day) => `Day ${number(day)}`,
  };
  const highest = Math.max(
    ...days.map(({ responseTime: time }) => (time ? Math.max(time.p90, time.mean) : 0)),
  );
  const y = valueAxis(scaled(highest), unit.name);
  const level = (time: number): number => y.share(scaled(time));

  const columns = days.map(({ day, lastDay: until, responseTime: time }) => {
    if (!time) return svg``;
    const centre = x.share((day + until) / 2);
    const width = Math.min((0.72 * (until - day + 1)) / lastDay, 0.12);
    return svg`<g class=${day === peakDay ? 'warn marked' : ''}>
      <title>Day ${day}: ${duration(time.mean * milliseconds)}</title>
      <rect class="used" x=${at(centre - width / 2)} width=${at(width)} y=${at(level(time.mean))} height=${at(1 - level(time.mean))}></rect>
      <line class="whisker" x1=${at(centre)} x2=${at(centre)} y1=${at(level(time.p10))} y2=${at(level(time.p90))}></line>
    </g>`;
  });
  const peakAt = x.share((peak.day + peak.lastDay) / 2);
  const label = `Peak: day ${number(peak.day)}, ${duration(peak.responseTime.mean * milliseconds)}`;
  const marks = svg`${columns}
    <g class="warn marked">
      <line class="pointer" x1=${at(peakAt)} x2=${at(peakAt)} y1="0" y2=${at(level(peak.responseTime.p90))}></line>
      <text class="callout ${peakAt < 0.3 ? 'right' : peakAt > 0.7 ? 'left' : ''}" x=${at(peakAt)} y="0" dy="-0.45em">${label}</text>
    </g>`;
  const note = `${counted(Math.round(busyDays.mean), 'busy day')}, ${percent(slowShare!.mean)} of tasks slow`;
  return panel('response', title, note, chart(`Mean response on each day. ${label}.`, x, y, marks));
}
