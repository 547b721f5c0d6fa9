import { css } from 'lit';

export const workbenchStyles = css`
  .frame {
    min-height: 0;
  }
  .panels {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.85em;
  }
  @container (min-width: 56rem) {
    .panels {
      grid-template-columns: minmax(0, 5fr) minmax(0, 6fr);
    }
  }
  :is(.editor, .diagram) {
    height: var(--twin-vdevs-height, 31em);
  }
  .caption {
    align-items: center;
  }
  .note button {
    color: var(--text);
  }
  .clock {
    white-space: nowrap;
  }
  .clock b {
    font-size: 1.3em;
    font-weight: 650;
  }
  .run {
    justify-content: center;
    min-width: 5.8em;
    border-color: var(--accent);
    background: var(--accent);
    color: var(--surface);
    font-weight: 600;
  }
  .run:focus-visible {
    outline-offset: 2px;
  }
  :disabled {
    opacity: 0.5;
    cursor: default;
  }

  .loads {
    display: grid;
    grid-template-columns: fit-content(35%) 3fr 3em 2fr;
    gap: 0.45em 0.7em;
    max-height: 13em;
    overflow: auto;
    scrollbar-width: thin;
  }
  .loads li {
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: subgrid;
    align-items: center;
  }
  .loads b {
    font-weight: 600;
    text-align: end;
  }
  .bar {
    width: 100%;
    height: 0.6em;
    border-radius: 0.3em;
    background: var(--border);
    fill: var(--accent);
  }
  .spark {
    width: 100%;
    height: 1.7em;
    border-radius: 0.2em;
    background: var(--background);
  }
  .trend {
    fill: none;
    stroke: var(--accent);
    stroke-width: 0.13em;
    stroke-linejoin: round;
    vector-effect: non-scaling-stroke;
  }
  .output .chart {
    min-height: 9.5em;
  }
`;
