import type { Drift } from '@shoptwin/core';
import { html, type TemplateResult } from 'lit';
import { download } from '../shared/download.js';
import { counted, percent } from '../shared/formats.js';
import { warningNotice } from '../shared/panel.js';

const MOST_NAMED = 3;

export function driftNotice({ machines, model }: Drift, adopt: () => void): TemplateResult {
  const named = machines
    .slice(0, MOST_NAMED)
    .map(
      ({ id, ratio, operations }) =>
        `${id} took ${percent(Math.abs(ratio - 1))} ${ratio > 1 ? 'more' : 'less'} time than the model says, over ${counted(operations, 'operation')}.`,
    );
  if (machines.length > MOST_NAMED)
    named.push(`${counted(machines.length - MOST_NAMED, 'more machine has', 'more machines have')} drifted.`);
  const tools = html`<div class="tools" part="drift">
    <button @click=${adopt}>Use the refitted model</button>
    <button @click=${() => download('model.json', JSON.stringify(model, null, 2))}>Download it</button>
  </div>`;
  return warningNotice(named.join(' '), tools);
}
