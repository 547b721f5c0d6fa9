import { css } from 'lit';

export const tables = css`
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
  [aria-current='true'] {
    background: color-mix(in srgb, var(--accent) 11%, var(--surface));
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
  td .pill {
    padding-block: 0.08em;
  }
  .range {
    margin-inline-start: 0.2em;
    font-size: 0.85em;
  }
  .more {
    width: 100%;
    justify-content: center;
    margin-top: 0.4em;
    color: var(--accent);
  }
`;
