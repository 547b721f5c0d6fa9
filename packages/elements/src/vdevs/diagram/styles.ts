import { css } from 'lit';

export const diagramStyles = css`
  .event {
    --wire: var(--warn);
  }
  .data {
    --wire: var(--accent);
  }
  .key {
    margin-inline-end: 0.5em;
  }
  .key::before {
    content: '';
    display: inline-block;
    width: 1.5em;
    margin-inline-end: 0.35em;
    border-top: 2px solid var(--wire);
    vertical-align: middle;
  }
  .key.event::before {
    border-top-style: dashed;
  }
  .trail {
    display: flex;
    align-items: center;
    color: var(--muted);
  }
  .trail button {
    min-width: 2.5em;
    padding-inline: 0.35em;
    border-color: transparent;
    color: var(--accent);
  }
  .trail [aria-current] {
    color: var(--text);
    font-weight: 600;
  }

  .sheet {
    flex: 1;
    display: flex;
    min-height: 0;
    overflow: auto;
    border-radius: calc(0.6 * var(--radius));
    background: var(--background);
    scrollbar-width: thin;
  }
  /* It fits the panel, until its words would be too small to read. */
  .sheet > svg {
    flex: none;
    width: calc(var(--zoom) * clamp(0.7 * var(--full), 100%, 1.15 * var(--full)));
    margin: auto;
  }
  .sheet text {
    font-size: 11px;
  }
  .sheet .name {
    fill: var(--text);
    font-size: 13px;
    font-weight: 650;
  }
  .wire {
    fill: none;
    stroke: var(--wire);
    stroke-width: 1.4;
  }
  .wire.event {
    stroke-dasharray: 4 2.5;
  }
  .dense .wire {
    opacity: 0.45;
  }
  .sheet .wire.far {
    opacity: 0.12;
  }
  .sheet .wire.near {
    opacity: 1;
    stroke-width: 2;
  }
  .port {
    fill: var(--wire);
  }
  .body {
    fill: var(--surface);
    stroke: color-mix(in srgb, var(--muted) 55%, var(--surface));
  }
  .edge .body {
    fill: var(--background);
    stroke-dasharray: 2 3;
  }
  .opens {
    fill: none;
    stroke: var(--accent);
    stroke-width: 1.8;
  }
  .handle {
    fill: transparent;
    cursor: pointer;
    outline: none;
  }
  .member:is(.good, .bad) .body {
    fill: color-mix(in srgb, var(--tone) 8%, var(--surface));
    stroke: var(--tone);
    stroke-width: 1.6;
  }
  .handle:is(:hover, :focus-visible) {
    stroke: var(--accent);
    stroke-width: 2.5;
  }
  .chip rect {
    fill: none;
    stroke: var(--border);
  }
  .chip.active rect {
    fill: var(--tone);
    stroke: none;
  }
  .chip.active text {
    fill: var(--surface);
  }
`;
