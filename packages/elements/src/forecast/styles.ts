import { css } from 'lit';

const layout = css`
  progress {
    appearance: none;
    position: absolute;
    inset: 0 1em auto;
    width: calc(100% - 2em);
    height: 2px;
    border: 0;
    background: none;
    /* A quick refresh comes and goes unseen. */
    animation: appear 0s 0.7s backwards;
  }
  progress::-webkit-progress-bar {
    background: none;
  }
  progress::-webkit-progress-value {
    background: var(--accent);
  }
  progress::-moz-progress-bar {
    background: var(--accent);
  }
  @keyframes appear {
    from {
      visibility: hidden;
    }
  }

  :is(.figures, .panels) {
    display: grid;
    gap: 0.6em;
  }
  .figures {
    grid-template-columns: repeat(2, minmax(0, 1fr));
  }
  .figure {
    container-type: inline-size;
    padding: 0.65em clamp(0.6em, 2cqi, 0.9em);
  }
  .figure .muted {
    font-size: 0.88em;
  }
  .value {
    font-size: clamp(1.3em, 14cqi, 2em);
    font-weight: 650;
    letter-spacing: -0.02em;
    line-height: 1.3;
  }
  .value small.muted {
    font-size: max(0.55em, 12px);
    font-weight: 500;
    letter-spacing: 0;
  }
  .panels {
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
  }
  .panel {
    container-type: inline-size;
    display: flex;
    flex-direction: column;
    gap: 0.5em;
    padding: 0.8em clamp(0.6em, 2cqi, 0.9em);
  }
  .caption {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    justify-content: space-between;
    gap: 0 1em;
  }
  h3 {
    font-weight: 650;
  }
  .caption p {
    font-size: 0.88em;
  }
  @container (min-width: 500px) {
    .figures {
      grid-template-columns: repeat(3, minmax(0, 1fr));
    }
  }
  @container (min-width: 760px) {
    .panels {
      grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
    }
  }
  @container (min-width: 980px) {
    .figures {
      grid-template-columns: repeat(6, minmax(0, 1fr));
    }
  }
  @container (min-width: 1240px) {
    .panels {
      grid-template-columns: minmax(0, 5fr) minmax(0, 3fr) minmax(0, 4fr);
    }
    :is(.jobs, .utilization) {
      grid-row: span 2;
    }
  }
`;

const tables = css`
  .scroll {
    position: relative;
    flex: 1 1 auto;
    max-height: var(--twin-list-height, 29.3em);
    overflow: auto;
    scrollbar-width: thin;
  }
  table {
    width: 100%;
    border-spacing: 0;
    font-size: inherit;
    white-space: nowrap;
  }
  :is(th, td) {
    height: 1.9em;
    padding: 0 0.35em;
    text-align: start;
  }
  tr > :first-child {
    padding-inline-start: 0;
  }
  thead th {
    position: sticky;
    top: 0;
    z-index: 1;
    background: var(--surface);
    color: var(--muted);
    font-size: 0.85em;
    font-weight: 500;
  }
  tbody th {
    min-width: 3em;
    max-width: 28cqi;
    font-weight: 600;
  }
  tbody th .muted {
    font-weight: 400;
  }
  b {
    font-weight: 600;
  }
  .end {
    text-align: end;
  }
  :is(.timeline, .load) {
    width: 100%;
  }
  td.load {
    position: relative;
  }
  td .pill {
    padding-block: 0.08em;
  }
  .range {
    margin-inline-start: 0.2em;
    font-size: 0.85em;
  }
  .legend {
    display: inline-flex;
    align-items: center;
    gap: 0.4em;
  }
  .legend .strip {
    width: 1.6em;
    margin-inline-start: 0.4em;
  }
  .legend .strip.thin {
    width: 0.3em;
  }
  .flag {
    position: absolute;
    inset: 0 auto 0 0.9em;
    display: flex;
    align-items: center;
    gap: 0.3em;
    margin-block: auto;
    height: 1.3em;
    padding-inline: 0.3em;
    border-radius: 0.25em;
    background: var(--highlight);
    color: #241700;
    font-size: 0.8em;
    font-weight: 650;
  }
  button {
    width: 100%;
    margin-top: 0.4em;
    padding: 0.45em;
    border: 1px solid var(--border);
    border-radius: calc(0.6 * var(--radius));
    background: none;
    color: var(--accent);
    font: inherit;
    cursor: pointer;
  }
  @container (max-width: 30em) {
    :is(.timeline, .legend) {
      display: none;
    }
  }
  @container (max-width: 22em) {
    .due {
      display: none;
    }
    .jobs td {
      padding-block: 0.15em;
      white-space: normal;
    }
  }
`;

const marks = css`
  .strip {
    display: block;
    width: 100%;
    height: 1.1em;
    overflow: visible;
  }
  .chart {
    position: relative;
    flex: 1;
    min-height: 11.5em;
  }
  .chart > svg {
    position: absolute;
    inset: 1.4em auto auto 3.1em;
    width: calc(100% - 4.3em);
    height: calc(100% - 3em);
    overflow: visible;
  }
  .chart svg svg {
    overflow: visible;
  }
  text {
    fill: var(--muted);
    font-size: 0.8em;
    text-anchor: middle;
  }
  text.left {
    text-anchor: end;
  }
  text.right {
    text-anchor: start;
  }
  text.callout {
    fill: var(--text);
    stroke: var(--surface);
    stroke-width: 0.4em;
    paint-order: stroke;
    font-size: 0.86em;
    font-weight: 650;
  }
  .track {
    stroke: var(--border);
  }
  .spread {
    stroke: color-mix(in srgb, var(--tone) 35%, var(--surface));
    stroke-width: 0.55em;
    stroke-linecap: round;
  }
  .median {
    r: 0.26em;
    fill: var(--tone);
  }
  .tick {
    stroke: var(--text);
    stroke-width: 0.12em;
    stroke-linecap: round;
  }
  :is(.room, .used) {
    rx: 0.2em;
  }
  .room {
    fill: color-mix(in srgb, var(--border) 55%, transparent);
  }
  .used {
    fill: color-mix(in srgb, var(--accent) 55%, var(--surface));
  }
  .whisker {
    stroke: var(--accent);
  }
  .marked .used {
    fill: var(--highlight);
  }
  .marked .callout {
    fill: var(--tone);
  }
  .marked :is(.whisker, .pointer) {
    stroke: var(--tone);
  }
  .pointer {
    stroke-dasharray: 2 2;
  }
  .output .median {
    fill: var(--accent);
  }
  .fan {
    fill: color-mix(in srgb, var(--accent) 30%, transparent);
  }
  .trend {
    fill: none;
    stroke: var(--accent);
    stroke-width: 1.5px;
    vector-effect: non-scaling-stroke;
  }
`;

export const forecastStyles = [layout, tables, marks];
