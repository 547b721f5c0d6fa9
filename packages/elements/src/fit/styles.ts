import { css } from 'lit';

const entry = css`
  .entry [hidden] {
    display: none;
  }
  .entry label {
    position: relative;
  }
  .ways {
    display: flex;
    flex-wrap: wrap;
    gap: 0.3em;
  }
  .ways label {
    padding: 0.35em 0.8em;
    border-radius: 2em;
    color: var(--muted);
    font-weight: 600;
    cursor: pointer;
  }
  .ways label:has(:checked) {
    background: color-mix(in srgb, var(--accent) 11%, var(--surface));
    color: var(--accent);
  }
  label:has(.unseen:focus-visible) {
    outline: 2px solid var(--accent);
  }
  .drop {
    display: grid;
    place-content: center;
    gap: 0.2em;
    min-height: 6.5em;
    padding: 0.8em;
    border: 1.5px dashed color-mix(in srgb, var(--muted) 55%, transparent);
    border-radius: var(--radius);
    text-align: center;
    cursor: pointer;
  }
  .drop b {
    color: var(--accent);
  }
  :is(.drop:hover, .hovering, .hovering .drop) {
    border-color: var(--accent);
  }
  .fields {
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: 0.5em;
  }
  .fields label {
    flex: 1 1 7.5em;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.1em;
  }
  .fields .long {
    flex-basis: 14em;
  }
  .fields .wide {
    flex-basis: 100%;
  }
  textarea {
    padding: 0.4em 0.7em;
    border: 1px solid var(--border);
    border-radius: calc(0.6 * var(--radius));
    background: none;
    color: inherit;
    font: inherit;
    resize: vertical;
  }
  ::placeholder {
    color: var(--muted);
  }
  [aria-invalid='true'] {
    border-color: var(--bad);
    box-shadow: 0 0 0 1px var(--bad);
  }
  summary {
    padding-block: 0.3em;
    cursor: pointer;
  }
  .primary {
    padding-inline: 1.2em;
    border-color: var(--accent);
    background: var(--accent);
    color: var(--surface);
    font-weight: 600;
  }
`;

const findings = css`
  :is(.results, .steps) {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.6em;
  }
  [aria-busy='true'] {
    opacity: 0.45;
  }
  .verdict {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.7em 2em;
    padding: 0.8em clamp(0.6em, 2cqi, 0.9em);
    border-color: color-mix(in srgb, var(--tone) 45%, transparent);
    background: color-mix(in srgb, var(--tone) 6%, var(--surface));
  }
  .finding {
    flex: 1 1 22em;
    display: flex;
    gap: 0.7em;
  }
  .finding .icon {
    margin-top: 0.1em;
    color: var(--tone);
    font-size: 1.5em;
  }
  .finding h3 {
    font-size: 1.25em;
  }
  .copies {
    flex: 1 1 26em;
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto;
    align-items: center;
    gap: 0.35em 0.5em;
  }
  .copies input {
    font-family: ui-monospace, monospace;
    font-size: 0.9em;
    text-overflow: ellipsis;
  }
  .copies .icon {
    display: none;
    color: var(--good);
  }
  .copied:focus .icon {
    display: block;
  }
  .copies button {
    justify-content: center;
  }
  dl {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 0.5em;
  }
  dd {
    font-size: 1.25em;
    font-weight: 650;
    overflow-wrap: anywhere;
  }
  .ranking tbody tr {
    cursor: pointer;
  }
  .ranking :is(th, td) {
    padding-inline: 0.4em;
  }
  .ranking tbody :is(th, td) {
    max-width: none;
    padding-block: 0.2em;
    border-top: 1px solid color-mix(in srgb, var(--border) 60%, transparent);
  }
  .ranking thead th {
    position: static;
  }
  tr.chosen {
    background: color-mix(in srgb, var(--accent) 8%, var(--surface));
  }
  .ranking label {
    display: flex;
    align-items: center;
    gap: 0.5em;
    white-space: normal;
    cursor: inherit;
  }
  .ranking input {
    flex: none;
    min-height: 0;
    margin: 0;
    accent-color: var(--accent);
  }
  .parameters {
    display: block;
    overflow-wrap: anywhere;
  }
  @container (max-width: 27em) {
    .ranking .optional {
      display: none;
    }
    .ranking .word {
      position: absolute;
      width: 1px;
      overflow: hidden;
      clip-path: inset(50%);
    }
    .ranking td .pill {
      padding: 0.3em;
    }
  }
  @container (min-width: 26em) {
    dl {
      grid-template-columns: repeat(4, minmax(0, 1fr));
    }
  }
  @container (min-width: 54em) {
    dl {
      grid-template-columns: repeat(8, minmax(0, 1fr));
    }
  }
  @container (min-width: 680px) {
    .steps {
      grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
    }
    .ranking {
      grid-column: 1 / -1;
    }
  }
  @container (min-width: 1180px) {
    .steps {
      grid-template-columns: minmax(0, 5fr) minmax(0, 4fr) minmax(0, 5fr);
    }
    .ranking {
      grid-column: auto;
    }
  }
`;

const plots = css`
  .chart {
    min-height: 15em;
  }
  .chart svg .shapes {
    overflow: hidden;
  }
  .shapes * {
    vector-effect: non-scaling-stroke;
  }
  .axis {
    text-align: center;
  }
  .bar {
    --ink: color-mix(in srgb, var(--accent) 28%, var(--surface));
    fill: var(--ink);
    stroke: var(--surface);
  }
  .other {
    --ink: color-mix(in srgb, var(--muted) 45%, transparent);
  }
  .chosen {
    --ink: var(--accent);
  }
  .curve {
    fill: none;
    stroke: var(--ink);
    stroke-linejoin: round;
    pointer-events: none;
  }
  .curve.chosen {
    stroke-width: 2.5px;
  }
  polygon.bar {
    stroke: var(--accent);
    stroke-width: 2px;
  }
  .diagonal {
    stroke: var(--muted);
    stroke-dasharray: 4 3;
  }
  .point {
    r: 0.22em;
    fill: var(--accent);
    fill-opacity: 0.7;
  }
  .key {
    display: inline-flex;
    align-items: center;
    gap: 0.35em;
    margin-inline-end: 0.5em;
  }
  .swatch {
    width: 1em;
    height: 0.2em;
    background: var(--ink);
  }
  .swatch.bar {
    height: 0.8em;
  }
`;

export const fitStyles = [entry, findings, plots];
