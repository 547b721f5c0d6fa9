import type { Duration, Fit } from '@shoptwin/core';
import { formatDuration } from '@shoptwin/core/model/duration-text.js';
import { meanOf } from '@shoptwin/core/model/duration.js';
import { html, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { EstimatedFit } from '../shared/events.js';
import { icon } from '../shared/icons.js';
import { brief, familyOf } from './wording.js';

const COPIED_DIGITS = 6;

function verdictOf(result: Fit | EstimatedFit): { tone: string; title: string; reason: string } {
  const { recommended, candidates } = result;
  const mean = brief(meanOf(recommended));
  if (typeof recommended === 'number')
    return { tone: 'good', title: 'Use a fixed time', reason: `Every value is ${mean}.` };
  if (!('summary' in result))
    return {
      tone: 'info',
      title: 'Use a triangular distribution',
      reason: `Its mean is ${mean}. Replace it once you have measured times.`,
    };
  const [best, ...others] = candidates
    .filter(({ fits }) => fits)
    .map(({ distribution }) => familyOf(distribution));
  if (!best)
    return {
      tone: 'warn',
      title: 'Nothing fits: use the data as they are',
      reason: `The tests reject every family, so a model should draw from the values themselves. Their mean is ${mean}.`,
    };
  const rivals = others.length > 0 ? `Also passing: ${others.join(', ')}.` : 'No other family passes.';
  return {
    tone: 'good',
    title: `${best} fits best`,
    reason: `It passes both tests, and its mean is ${mean}. ${rivals}`,
  };
}

export function verdictCard(result: Fit | EstimatedFit): TemplateResult {
  const { tone, title, reason } = verdictOf(result);
  const json = JSON.stringify(result.recommended, (_, value: unknown) =>
    typeof value === 'number' ? Number(value.toPrecision(COPIED_DIGITS)) : value,
  );
  return html`<section class="card verdict ${tone}" part="verdict">
    <div class="finding" role="status">
      ${icon(tone === 'warn' ? 'warning' : 'check')}
      <div>
        <h3>${title}</h3>
        <p class="muted">${reason}</p>
      </div>
    </div>
    <div class="copies">
      ${keyed(json, [copyable('JSON', json), copyable('Table cell', formatDuration(JSON.parse(json) as Duration))])}
    </div>
  </section>`;
}

function copyable(name: string, text: string): TemplateResult {
  return html`<span class="note muted">${name}</span>
    <input readonly aria-label=${name} .value=${text} />
    <button @click=${copy} aria-label="Copy ${name}">${icon('check')}Copy</button>`;
}

function copy({ currentTarget }: Event): void {
  const button = currentTarget as HTMLButtonElement;
  (button.previousElementSibling as HTMLInputElement).select();
  // Plant pages are often plain http, where there is no navigator.clipboard.
  button.classList.toggle('copied', document.execCommand('copy'));
  button.focus();
}
