import { css } from 'lit';
import { chartStyles } from '../../shared/chart-styles.js';

export const marks = css`
  ${chartStyles}
  .strip {
    display: block;
    width: 100%;
    height: 1.1em;
    overflow: visible;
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
