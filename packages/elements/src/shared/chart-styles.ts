import { css } from 'lit';

export const chartStyles = css`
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
`;
