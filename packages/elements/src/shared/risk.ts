import { toneOfChance } from '@shoptwin/core/forecast/risk.js';
import { html, type TemplateResult } from 'lit';
import { percent } from './formats.js';
import { icon } from './icons.js';

/** The chance of a good outcome, with a shape for how it stands. */
export function chancePill(chance: number | undefined): TemplateResult {
  if (chance === undefined) return html`<span class="muted">–</span>`;
  const tone = toneOfChance(chance);
  return html`<span class="pill ${tone}"
    >${icon(({ good: 'check', warn: 'warning', bad: 'down' } as const)[tone])}${percent(chance)}</span
  >`;
}
