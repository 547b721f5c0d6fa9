/** The short lists beside a kanban's machines. */
import { html, nothing, type TemplateResult } from 'lit';
import { number } from '../shared/formats.js';
import { icon, type IconName } from '../shared/icons.js';
import { panel } from '../shared/panel.js';

/** Rows of a panel; the rest are counted. Those that need attention come first. */
const MOST_ROWS = 12;

export interface Row {
  name: string;
  value: unknown;
  note?: string;
  /** The lower, the more it needs attention. */
  order?: number;
}

export function list(part: string, title: string, rows: Row[], note = ''): TemplateResult | undefined {
  if (rows.length === 0) return undefined;
  const shown = rows.sort((a, b) => (a.order ?? 1) - (b.order ?? 1)).slice(0, MOST_ROWS);
  const body = html`<ul class="rows">
    ${shown.map(
      ({ name, value, note }) =>
        html`<li class="line">
          <span class="clip" title=${name}
            >${name} ${note ? html`<small class="muted small">${note}</small>` : nothing}</span
          >
          ${value}
        </li>`,
    )}
    ${rows.length > MOST_ROWS ? html`<li class="muted small">and ${number(rows.length - MOST_ROWS)} more</li>` : nothing}
  </ul>`;
  return panel(part, title, note, body);
}

export function pill(tone: string, name: IconName, text: string): TemplateResult {
  return html`<span class="pill ${tone}">${icon(name)}<span class="clip">${text}</span></span>`;
}

export function ofTotal(count: number, total: number | undefined): TemplateResult {
  const of = total === undefined ? nothing : html`<span class="muted"> of ${number(total)}</span>`;
  return html`<span><b>${number(count)}</b>${of}</span>`;
}
