import type { SampleSummary } from '@shoptwin/core';
import { html, type TemplateResult } from 'lit';
import { number } from '../shared/formats.js';
import { panel } from '../shared/panel.js';
import { brief } from './wording.js';

export function summaryPanel(summary: SampleSummary): TemplateResult {
  const { mean, sd, min, p25, p50, p75, max, skewness, resolution, censored } = summary;
  const figures = {
    Mean: brief(mean),
    'Std. deviation': brief(sd),
    Skewness: number(skewness, 2),
    Shortest: brief(min),
    'Lower quartile': brief(p25),
    Median: brief(p50),
    'Upper quartile': brief(p75),
    Longest: brief(max),
  };
  const notes = [censored > 0 && 'Finished work only', resolution > 0 && `In steps of ${brief(resolution)}`];
  return panel(
    'summary',
    'The data',
    notes.filter(Boolean).join(' · '),
    html`<dl>
      ${Object.entries(figures).map(
        ([name, value]) =>
          html`<div>
            <dt class="note muted">${name}</dt>
            <dd>${value}</dd>
          </div>`,
      )}
    </dl>`,
  );
}
