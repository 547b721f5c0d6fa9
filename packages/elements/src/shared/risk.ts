import { html, type TemplateResult } from 'lit';
import { percent } from './formats.js';
import { icon } from './icons.js';

/** A job is at risk below this chance of being on time, and likely late below the second. */
export const AT_RISK = 0.9;
const LIKELY_LATE = 0.5;

export function toneOfChance(chance: number): 'good' | 'warn' | 'bad' {
  return chance < LIKELY_LATE ? 'bad' : chance < AT_RISK ? 'warn' : 'good';
}

/** The chance of a good outcome, with a shape for how it stands. */
export function chancePill(chance: number | undefined): TemplateResult {
  if (chance === undefined) return html`<span class="muted">–</span>`;
  const tone = toneOfChance(chance);
  return html`<span class="pill ${tone}"
    >${icon(({ good: 'check', warn: 'warning', bad: 'down' } as const)[tone])}${percent(chance)}</span
  >`;
}
