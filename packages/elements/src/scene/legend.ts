import type { Forecast } from '@shoptwin/core';
import { BOTTLENECK, LOAD_COLOURS, RISK_COLOURS } from '@shoptwin/babylon-scene/palette.js';
import { MILLISECONDS } from '@shoptwin/core/model/time.js';
import { html, svg, type TemplateResult } from 'lit';
import { duration } from '../shared/formats.js';

export function legend({ horizon, timeUnit }: Forecast): TemplateResult {
  const pointer = (colour: string): TemplateResult =>
    html`<svg viewBox="0 0 10 10" aria-hidden="true"><path d="M1 1h8L5 10z" fill=${colour} /></svg>`;
  return html`<p class="legend muted" part="legend">
    <span>
      Load over the next ${duration(horizon * MILLISECONDS[timeUnit])}: 0
      <svg class="ramp" viewBox="0 0 ${LOAD_COLOURS.length} 1" preserveAspectRatio="none" aria-hidden="true">
        ${LOAD_COLOURS.map((colour, i) => svg`<rect x=${i} width="1.05" height="1" fill=${colour} />`)}
      </svg>
      100%
    </span>
    <span>${pointer(BOTTLENECK)}Bottleneck, by longest queue</span>
    <span>${pointer(RISK_COLOURS.warn)}Job at risk</span>
    <span>${pointer(RISK_COLOURS.bad)}Job likely late</span>
  </p>`;
}
