import { css } from 'lit';

export const hostStyles = css`
  :host {
    display: block;
  }
  :host([hidden]) {
    display: none;
  }
  :host([theme='light']) {
    --twin-color-scheme: light;
  }
  :host([theme='dark']) {
    --twin-color-scheme: dark;
  }
`;

/** Each `--twin-*` property is read once here, into a short private name. */
export const viewStyles = css`
  :host {
    container-type: inline-size;
    /* The width that it asks for in a flex row or a table cell, where containment would make it none. */
    contain-intrinsic-inline-size: 56rem;
    min-width: 0;
    max-width: 100%;
  }
  .frame {
    color-scheme: var(--twin-color-scheme, light dark);
    --background: var(--twin-background, light-dark(#f5f7fa, #10151d));
    --surface: var(--twin-surface, light-dark(#ffffff, #1a212c));
    --text: var(--twin-text, light-dark(#17202e, #e9eef5));
    --muted: var(--twin-muted, light-dark(#566276, #9ba8bb));
    --border: var(--twin-border, light-dark(#dde3ec, #2b3545));
    --accent: var(--twin-accent, light-dark(#1f5fd6, #6ea8ff));
    --good: var(--twin-good, light-dark(#0f7048, #4cd394));
    --warn: var(--twin-warn, light-dark(#8f5400, #f5b544));
    --bad: var(--twin-bad, light-dark(#b92534, #ff8a93));
    --highlight: var(--twin-highlight, #f5b544);
    --past: var(--twin-past, light-dark(#9a4a00, #ffb066));
    --future: var(--twin-future, light-dark(#6b35c9, #c3a2ff));
    --radius: var(--twin-radius, 0.7em);
    --tone: var(--muted);

    box-sizing: border-box;
    min-height: 100%;
    display: flex;
    flex-direction: column;
    gap: 0.85em;
    position: relative;
    padding: clamp(0.7em, 2cqi, 1.3em);
    border: 1px solid var(--border);
    border-radius: calc(1.3 * var(--radius));
    background: var(--background);
    color: var(--text);
    font-family: var(--twin-font, system-ui, sans-serif);
    font-size: var(--twin-font-size, clamp(14px, 0.86cqi, 34px));
    font-variant-numeric: tabular-nums;
    line-height: 1.35;
    text-align: start;
  }
  .frame * {
    box-sizing: border-box;
  }
  :where(h2, h3, p, ul, dl, dd) {
    margin: 0;
    padding: 0;
    font-size: inherit;
    list-style: none;
  }

  .good {
    --tone: var(--good);
  }
  .warn {
    --tone: var(--warn);
  }
  .bad {
    --tone: var(--bad);
  }
  .info {
    --tone: var(--accent);
  }
  .past {
    --tone: var(--past);
  }
  .future {
    --tone: var(--future);
  }
  .muted {
    color: var(--muted);
  }
  .clip {
    min-width: 0;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .unseen {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
  .icon {
    flex: none;
    width: 1em;
    height: 1em;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.8;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .working-icon {
    fill: currentColor;
  }
  :is(.blocked-icon, .down-icon) {
    stroke-width: 2.6;
  }

  header {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.5em 0.8em;
  }
  .titles {
    flex: 1 1 14em;
    min-width: 0;
    overflow-wrap: anywhere;
  }
  .title-row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.1em 0.6em;
  }
  h2 {
    font-size: 1.3em;
    font-weight: 650;
    letter-spacing: -0.01em;
  }
  .pill {
    display: inline-flex;
    align-items: center;
    gap: 0.35em;
    padding: 0.2em 0.65em;
    border-radius: 1em;
    background: color-mix(in srgb, var(--tone) 11%, var(--surface));
    color: var(--tone);
    font-size: 0.9em;
    font-weight: 600;
    white-space: nowrap;
  }
  .not-live {
    background: var(--tone);
    color: var(--surface);
  }
  .frame:has(.not-live) {
    outline: 0.18em solid var(--past);
    outline-offset: -0.18em;
  }
  .frame:has(.not-live.future) {
    outline: 0.18em dashed var(--future);
  }
  .card {
    min-width: 0;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
  }
  .notice {
    display: flex;
    gap: 0.6em;
    padding: 0.65em 0.85em;
    border: 1px solid color-mix(in srgb, var(--tone) 45%, transparent);
    border-radius: var(--radius);
    background: color-mix(in srgb, var(--tone) 9%, var(--surface));
    overflow-wrap: anywhere;
  }
  .notice span {
    white-space: pre-line;
  }
  .notice:has(.tools) {
    flex-wrap: wrap;
    align-items: center;
  }
  .notice > span {
    flex: 1 1 12em;
  }
  .notice .tools {
    justify-content: end;
    margin-inline-start: auto;
  }
  .notice > .icon {
    width: 1.2em;
    height: 1.35em;
    color: var(--tone);
  }
  .placeholder {
    flex: 1;
    display: grid;
    place-content: center;
    place-items: center;
    gap: 0.8em;
    min-height: 10em;
    color: var(--muted);
    text-align: center;
  }
  .placeholder .icon {
    font-size: 1.8em;
    stroke-width: 1.2;
    stroke-dasharray: 1.5 2.8;
  }
  .spinner {
    width: 1.6em;
    height: 1.6em;
    border: 0.18em solid var(--border);
    border-top-color: var(--accent);
    border-radius: 50%;
  }
  @media (prefers-reduced-motion: no-preference) {
    .spinner {
      animation: spin 0.9s linear infinite;
    }
  }
  @keyframes spin {
    to {
      rotate: 1turn;
    }
  }
`;
