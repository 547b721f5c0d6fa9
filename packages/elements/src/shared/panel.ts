import { html, nothing, type TemplateResult } from 'lit';
import { number } from './formats.js';
import { icon } from './icons.js';
import type { Shown } from './source.js';

/** How much of a long list is on show. */
export interface Paging {
  rows: number;
  showMore: () => void;
}

export function panel(part: string, title: string, note: unknown, body: unknown): TemplateResult {
  return html`<section class="card panel ${part}" part="panel ${part}">
    <div class="caption">
      <h3>${title}</h3>
      <div class="note muted">${note}</div>
    </div>
    ${body}
  </section>`;
}

export function nothingToShow(why: string): TemplateResult {
  return html`<p class="placeholder">${why}</p>`;
}

/** A table that scrolls inside its panel, with the first rows of `items`. */
export function pagedTable<Item>(
  label: string,
  heads: TemplateResult,
  items: readonly Item[],
  row: (item: Item) => TemplateResult,
  { rows, showMore }: Paging,
): TemplateResult {
  const more = html`<button class="more" @click=${showMore}>Show more of ${number(items.length)}</button>`;
  return html`<div class="scroll" role="group" tabindex="0" aria-label=${label}>
    <table>
      <thead>
        ${heads}
      </thead>
      <tbody>
        ${items.slice(0, rows).map(row)}
      </tbody>
    </table>
    ${items.length > rows ? more : nothing}
  </div>`;
}

/** A share as an SVG length. Attributes, unlike inline styles, are allowed under a strict Content-Security-Policy. */
export function at(share: number): string {
  return `${(100 * Math.min(Math.max(share, 0), 1) || 0).toFixed(2)}%`;
}

/** A thin line across the top of the frame, while there is work to wait for. */
export function progressBar(label: string, share: number | undefined): TemplateResult | typeof nothing {
  return share === undefined ? nothing : html`<progress aria-label=${label} .value=${share}></progress>`;
}

export function warningNotice(message: unknown, tools?: unknown): TemplateResult {
  return html`<div class="notice warn" part="warning">
    ${icon('warning')}<span>${message}</span>${tools}
  </div>`;
}

export function errorNotice(error: Error | undefined): TemplateResult | typeof nothing {
  if (!error) return nothing;
  return html`<div class="notice bad" part="error" role="alert">
    ${icon('fault')}<slot name="error"><span>${error.message}</span></slot>
  </div>`;
}

export function loadingNotice(message: string): TemplateResult {
  return html`<div class="placeholder" part="loading" role="status">
    <span class="spinner"></span><slot name="loading">${message}</slot>
  </div>`;
}

export const WHEN_NAMES = { live: 'Live', past: 'Past', future: 'Simulated future' };

/** Says that a view is not of the live shop. The frame around it takes its colour. */
export function playbackBadge(playback: Shown['playback']): TemplateResult | typeof nothing {
  if (!playback) return nothing;
  const { when } = playback;
  return html`<span class="pill not-live ${when}" part="badge ${when}"
    >${icon(when)}${WHEN_NAMES[when]}</span
  >`;
}

export function header(heading: string, facts: unknown, tools?: unknown, badge?: unknown): TemplateResult {
  return html`<header part="header">
    <div class="titles">
      <div class="title-row">
        <h2><slot name="heading">${heading}</slot></h2>
        ${badge}
      </div>
      ${facts ? html`<p class="muted">${facts}</p>` : nothing}
    </div>
    ${tools}
    <slot name="actions"></slot>
  </header>`;
}
