import type { TimeUnit, TrackRecord } from '@shoptwin/core';
import { MILLISECONDS } from '@shoptwin/core/model/time.js';
import { html, nothing, type TemplateResult } from 'lit';
import { counted, duration, percent } from '../shared/formats.js';
import { at, panel } from '../shared/panel.js';

/** With fewer finished jobs than this, the figures are mostly luck. */
const FEW = 20;

/** How past forecasts have fared: how often their ranges held, and their error beside plain lead times. */
export function trackRecordPanel(record: TrackRecord, timeUnit: TimeUnit): TemplateResult {
  const { forecasts, jobs, coverage, early, late, error, baselineError } = record;
  const title = 'Track record';
  if (coverage === null || error === null)
    return panel(
      'track-record',
      title,
      '',
      html`<p class="muted">Each forecast is scored when its job finishes. None has yet.</p>`,
    );

  const worst = Math.max(error, baselineError ?? 0) || 1;
  const errorBar = (label: string, value: number, mark: string): TemplateResult =>
    html`<div class="versus">
      <span class="muted">${label}</span>
      <svg class="strip" aria-hidden="true">
        <rect class=${mark} width=${at(value / worst)} height="100%"></rect>
      </svg>
      <b>${duration(value * MILLISECONDS[timeUnit])}</b>
    </div>`;
  const body = html`<ul class="gauges">
    <li>
      <div class="line"><b>Ranges held ${percent(coverage)}</b><span class="muted">aim: 80%</span></div>
      <svg class="strip" aria-hidden="true">
        <rect class="room" width="100%" height="100%"></rect>
        <rect class="made" width=${at(coverage)} height="100%"></rect>
        <line class="tick" x1="80%" x2="80%" y1="-15%" y2="115%"></line>
      </svg>
      <p class="muted">${percent(early!)} finished earlier, ${percent(late!)} later</p>
    </li>
    <li>
      <div class="line"><b>Mean error of the finish</b></div>
      ${errorBar('Forecast', error, 'made')}
      ${baselineError === null ? nothing : errorBar('Past lead times', baselineError, 'plain')}
    </li>
  </ul>`;
  const note = `${counted(forecasts, 'forecast')} of ${counted(jobs, 'job')}${jobs < FEW ? ': too few to judge by' : ''}`;
  return panel('track-record', title, note, body);
}
