import { css } from 'lit';

export const ganttStyles = css`
  .stage {
    position: relative;
  }
  .chart {
    --content: 14em;
    --view: 14em;
    height: calc(var(--content) + 2px);
    min-height: 10em;
    max-height: var(--twin-gantt-height, 38em);
    overflow: hidden auto;
    scrollbar-width: thin;
    color: var(--text);
  }
  canvas {
    position: sticky;
    top: 0;
    display: block;
    width: 100%;
    height: var(--view);
    cursor: grab;
    touch-action: pan-y;
  }
  .spacer {
    height: max(0px, var(--content) - var(--view));
  }
  .tip {
    position: absolute;
    z-index: 1;
    max-width: min(100%, 26em);
    padding: 0.5em 0.7em;
    box-shadow: 0 0.3em 1.2em #0003;
    font-size: 0.9em;
    overflow-wrap: anywhere;
    pointer-events: none;
  }
  .tip:not(.unseen) {
    width: max-content;
  }
  b {
    font-weight: 600;
  }

  .keys {
    display: flex;
    flex-wrap: wrap;
    gap: 0.2em 1.2em;
    font-size: 0.88em;
  }
  .keys li {
    display: flex;
    align-items: center;
    gap: 0.4em;
    overflow-wrap: anywhere;
  }
  .keys i {
    flex: none;
    width: 1.1em;
    height: 0.8em;
    background: currentColor;
  }
  .keys :is(.expected, .closed) {
    background: color-mix(in srgb, currentColor 22%, var(--surface));
  }
  .keys .expected {
    border: 1px solid;
  }
  .keys .paused {
    height: 2px;
  }
  .keys .finish {
    width: 1.6em;
    background:
      radial-gradient(circle, currentColor 0.25em, transparent 0.28em),
      linear-gradient(color-mix(in srgb, currentColor 55%, transparent) 0 0) center / 100% 0.27em no-repeat;
  }
  .keys .due {
    width: 0.6em;
    height: 0.6em;
    color: var(--text);
    rotate: 45deg;
  }

  .as-muted {
    color: var(--muted);
  }
  .as-border {
    color: var(--border);
  }
  .as-surface {
    color: var(--surface);
  }
  .as-accent {
    color: var(--accent);
  }
  .as-good {
    color: var(--good);
  }
  .as-warn {
    color: var(--warn);
  }
  .as-bad {
    color: var(--bad);
  }
  .series-0 {
    color: var(--accent);
  }
  .series-1 {
    color: light-dark(#0b7d78, #4cc4c0);
  }
  .series-2 {
    color: light-dark(#b35a0c, #f0a04c);
  }
  .series-3 {
    color: light-dark(#7c4dc4, #b392f0);
  }
  .series-4 {
    color: light-dark(#527a14, #9ccc54);
  }
  .series-5 {
    color: light-dark(#b83280, #f28ac0);
  }
  .series-6 {
    color: light-dark(#0c73a0, #5cc8f0);
  }
  .series-7 {
    color: light-dark(#856a2e, #d4bc7c);
  }
`;
