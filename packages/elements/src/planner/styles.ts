import { css } from 'lit';

export const plannerStyles = css`
  label {
    display: inline-flex;
    align-items: center;
    gap: 0.4em;
    max-width: 100%;
  }
  select {
    min-width: 0;
    max-width: 12em;
  }
  input {
    width: 6.5em;
  }
  .apply[aria-disabled='false'] {
    border-color: var(--accent);
    background: var(--accent);
    color: var(--surface);
    font-weight: 600;
  }
  .apply:focus-visible {
    outline-offset: 2px;
  }
  button:is(:disabled, [aria-disabled='true']) {
    border-color: var(--border);
    color: var(--muted);
    cursor: default;
  }
  .output {
    flex: 1 1 16em;
  }
  .output strong {
    font-size: 1.8em;
    font-weight: 650;
  }
  .outcome:not(:has(*)) {
    margin-top: -0.5em;
  }
  .panels {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 24em), 1fr));
    gap: 0.85em;
  }

  .hue-0 {
    --tone: light-dark(#1f5fd6, #6ea8ff);
  }
  .hue-1 {
    --tone: light-dark(#0b7f78, #45cfc4);
  }
  .hue-2 {
    --tone: light-dark(#7b45d0, #c3a2ff);
  }
  .hue-3 {
    --tone: light-dark(#b0508a, #f59ad0);
  }
  .hue-4 {
    --tone: light-dark(#5c7c14, #b2d660);
  }
  .hue-5 {
    --tone: light-dark(#a85a20, #f0a672);
  }
  .floor {
    position: relative;
    overflow-x: auto;
    scrollbar-width: thin;
  }
  .stations {
    display: grid;
    grid-auto-columns: minmax(1.8em, 1fr);
    row-gap: 0.5em;
    min-width: min-content;
    user-select: none;
  }
  .processes {
    grid-row: 1;
  }
  .robots {
    grid-row: 3;
  }
  .band {
    container-type: inline-size;
    display: flex;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    height: 3.2em;
    margin-inline: 1px;
    overflow: hidden;
    border-radius: calc(0.6 * var(--radius));
    background: color-mix(in srgb, var(--tone) 18%, var(--surface));
  }
  .band b {
    max-width: 100%;
  }
  @container (width < 3.6em) {
    .band > * {
      font-size: 0.72em;
    }
  }
  .share {
    display: inline-flex;
    align-items: center;
    justify-content: end;
    gap: 0.2em;
  }
  .mark {
    display: inline-flex;
  }
  .mark .icon {
    fill: var(--highlight);
  }
  .band:has(.mark) {
    box-shadow: inset 0 0 0 0.15em var(--highlight);
  }
  .boundary {
    z-index: 1;
    justify-self: end;
    display: grid;
    place-items: center;
    width: 1.75em;
    translate: 50%;
    border-radius: 0.4em;
    cursor: ew-resize;
    touch-action: none;
  }
  .boundary::before {
    content: '';
    width: 0.45em;
    height: 55%;
    border: 1px solid var(--surface);
    border-radius: 1em;
    background: var(--muted);
  }
  .boundary:is(:hover, :focus)::before {
    height: 85%;
    background: var(--accent);
  }
  .station {
    grid-row: 2;
    display: grid;
    justify-items: center;
    gap: 0.2em;
  }
  .station span {
    width: 100%;
    border-block: 1px solid var(--border);
    color: var(--muted);
    font-size: 0.85em;
    text-align: center;
  }
  .machine {
    width: min(72%, 3.4em);
    height: 1.7em;
    border-radius: 0.3em;
    background: var(--tone);
  }
  .machine.absent {
    visibility: hidden;
  }
  .machine.new {
    border: 0.15em dashed var(--tone);
    background: none;
  }

  .loads tbody td:nth-child(4),
  .loads thead th:last-child {
    padding-inline-start: 3cqi;
  }
  .gauge {
    width: 50%;
  }
  .gauge .share {
    min-width: 3.5em;
  }
  .bar {
    flex: 1;
    width: 0;
    height: 0.6em;
    border-radius: 0.3em;
    background: var(--border);
    fill: var(--accent);
  }
  .worst .bar {
    fill: var(--highlight);
  }
  @container (width < 22em) {
    .gauge .bar {
      display: none;
    }
  }
  .added {
    width: 100%;
  }
  .added button {
    border-color: transparent;
    background: none;
    padding-inline: 0.2em;
    color: var(--accent);
    text-align: start;
    white-space: normal;
  }
  .stair {
    stroke: var(--accent);
    stroke-width: 0.14em;
  }
  circle {
    fill: var(--accent);
  }
  .level {
    stroke: var(--muted);
    stroke-dasharray: 0.4em;
  }
`;
