import { css } from 'lit';

export const whatIfStyles = css`
  .starters button {
    border-radius: 2em;
    font-size: 0.93em;
  }
  .starters .icon {
    color: var(--accent);
  }
  button[aria-disabled='true'] {
    color: var(--muted);
    cursor: progress;
  }
  .scenarios {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 19em), 1fr));
    gap: 0.6em;
  }
  .scenario {
    display: flex;
    flex-direction: column;
    gap: 0.5em;
    padding: 0.6em 0.75em 0.7em;
  }
  .badge {
    flex: none;
    display: inline-grid;
    place-items: center;
    min-width: 1.55em;
    height: 1.55em;
    border-radius: 0.4em;
    background: var(--accent);
    color: var(--surface);
    font-weight: 650;
  }
  .title {
    flex: 1;
    min-width: 0;
    padding-inline: 0.3em;
    border-color: transparent;
    font-weight: 650;
    text-overflow: ellipsis;
  }
  .title:hover {
    border-color: var(--border);
  }
  .title::placeholder {
    color: inherit;
  }
  .remove {
    min-height: 1.8em;
    padding: 0.3em 0.4em;
    border-color: transparent;
    color: var(--muted);
  }
  .change {
    padding-top: 0.45em;
    border-top: 1px solid var(--border);
    font-size: 0.93em;
  }
  .fields {
    display: flex;
    flex-wrap: wrap;
    gap: 0.35em 0.5em;
    margin-top: 0.25em;
  }
  label {
    flex: 1 1 6em;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.1em;
  }
  label:is(.instant, .rule) {
    flex-basis: 13em;
  }
  label.time {
    flex-basis: 8em;
  }
  label .muted {
    font-size: 0.88em;
  }
  label :is(input, select) {
    width: 100%;
    padding-inline: 0.45em;
  }
  ::placeholder {
    color: var(--muted);
  }
  .days {
    flex: 1 1 100%;
    display: flex;
    gap: 0.15em;
  }
  .days button {
    flex: 1;
    justify-content: center;
    min-width: 0;
    padding-inline: 0;
    font-size: 0.9em;
    text-transform: capitalize;
  }
  .days [aria-pressed='true'] {
    border-color: var(--accent);
    background: var(--accent);
    color: var(--surface);
  }
  .also {
    align-self: start;
    margin-top: auto;
    padding-inline: 0;
    border-color: transparent;
    color: var(--accent);
    font-size: 0.93em;
    field-sizing: content;
  }

  .results {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.6em;
  }
  .results:not(:has(*)) {
    display: none;
  }
  .outdated {
    opacity: 0.45;
  }
  .results :is(th, td) {
    padding-inline-end: 1em;
  }
  .results thead th {
    height: 2.5em;
  }
  tbody :is(th, td) {
    height: 2.15em;
    border-top: 1px solid color-mix(in srgb, var(--border) 60%, transparent);
  }
  /* The rows stay named while the scenarios scroll past. */
  .results tbody th {
    position: sticky;
    left: 0;
    background: var(--surface);
    max-width: max(12em, 28cqi);
  }
  :is(.named, .outcome, .delta) {
    display: inline-flex;
    align-items: center;
    gap: 0.4em;
  }
  .named {
    max-width: 15em;
  }
  .jobs .scroll {
    max-height: var(--twin-list-height, 44em);
  }
  .shift {
    margin-bottom: 0.3em;
    font-size: 0.88em;
  }
  .outcome {
    margin-block: 0.3em 0.15em;
  }
  .jobs tbody :is(th, td) {
    vertical-align: baseline;
  }
  .outcome .pill {
    min-width: 5.2em;
  }
  .delta {
    gap: 0.25em;
    color: var(--tone);
    font-weight: 600;
    vertical-align: bottom;
  }
  .delta .icon {
    font-size: 0.85em;
  }
  @container (max-width: 34em) {
    .results tbody th {
      min-width: 8.4em;
      max-width: 9em;
      white-space: normal;
    }
    th .range {
      display: block;
      margin: 0;
    }
  }
  .gain {
    display: block;
    width: 100%;
    height: 1.1em;
    fill: color-mix(in srgb, var(--accent) 55%, var(--surface));
  }
  .gain rect {
    rx: 0.2em;
  }
  .marked .gain {
    fill: var(--highlight);
  }
`;
