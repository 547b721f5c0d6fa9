import { css } from 'lit';

/** The list of jobs, a job's breakdown, the targets and the track record. */
export const details = css`
  .utilization tbody th {
    max-width: 46cqi;
  }
  .jobs .note {
    display: flex;
    align-items: center;
    gap: 1em;
    align-self: center;
    margin-block: -0.2em;
  }
  input {
    width: 9em;
    min-height: 1.9em;
    padding-block: 0;
  }
  ::placeholder {
    color: var(--muted);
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
    margin-inline-end: -0.35em;
    padding: 0.05em 0.35em;
    border-radius: 0.25em;
    background: var(--highlight);
    color: #241700;
    font-weight: 650;
  }
  .due-below {
    display: none;
  }
  @container (max-width: 34em) {
    :is(.timeline, .legend) {
      display: none;
    }
  }
  @container (max-width: 27em) {
    .due {
      display: none;
    }
    :is(.due-below, .range) {
      display: block;
      margin: 0;
      font-size: 0.85em;
      text-align: start;
    }
    .due-below {
      margin: -0.3em 0 0.4em;
    }
    .jobs td {
      padding-block: 0.2em;
      white-space: normal;
    }
    .jobs tbody th {
      max-width: 34cqi;
    }
    .opener .product {
      display: none;
    }
  }
  .opener {
    display: flex;
    gap: 0.2em;
    max-width: 100%;
    min-height: 1.9em;
    padding: 0;
    border: 0;
    background: none;
  }
  .opener .clip {
    padding-inline-start: 0.1em;
  }
  .opener .icon {
    color: var(--muted);
    font-size: 0.8em;
  }
  .opener[aria-expanded='true'] .icon {
    rotate: 90deg;
  }
  .opened {
    /* It takes the table's width, and adds nothing to it. */
    max-width: 0;
    white-space: normal;
  }
  .breakdown {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.4em;
    margin-block: 0.2em 0.5em;
    padding: 0.6em 0.8em;
    border-radius: calc(0.6 * var(--radius));
    background: var(--background);
    font-size: 0.9em;
  }
  .breakdown .strip {
    overflow: hidden;
    border-radius: 0.25em;
  }
  .breakdown ul {
    display: flex;
    flex-wrap: wrap;
    gap: 0.1em 1.1em;
  }
  .breakdown li {
    display: flex;
    align-items: center;
    gap: 0.35em;
    max-width: 100%;
    white-space: nowrap;
  }
  .cause {
    flex: none;
    color: var(--accent);
    background: currentColor;
    fill: currentColor;
    stroke: var(--background);
  }
  i.cause {
    width: 0.75em;
    height: 0.75em;
    border-radius: 0.2em;
  }
  .cause.setup {
    color: color-mix(in srgb, var(--accent) 45%, var(--surface));
  }
  .cause:is(.transport, .outside) {
    color: light-dark(#2a9d9a, #4cc4c0);
  }
  .cause.queue {
    color: var(--highlight);
  }
  .cause.blocked {
    color: light-dark(#d9701a, #f08a3c);
  }
  .cause:is(.operator, .material) {
    color: light-dark(#8a5cd0, #b392f0);
  }
  .cause.repair {
    color: var(--bad);
  }
  .cause.plannedStop {
    color: var(--muted);
  }
  .cause:is(.offShift, .unreleased) {
    color: color-mix(in srgb, var(--muted) 45%, var(--surface));
  }

  .extras {
    display: flex;
    flex-wrap: wrap;
    gap: 0.6em;
  }
  .extras > * {
    flex: 2 1 26em;
  }
  .named {
    display: block;
  }
  .key {
    display: flex;
    flex-wrap: wrap;
    gap: 0 0.9em;
  }
  .key i {
    display: inline-block;
  }
  .extras > :is(.targets, .orders) {
    flex: 3 1 39em;
  }
  .gauges {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 13em), 1fr));
    gap: 0.7em 1.6em;
  }
  .gauges li {
    display: flex;
    flex-direction: column;
    gap: 0.3em;
  }
  .gauges .line {
    min-height: 1.65em;
  }
  .gauges .muted {
    font-size: 0.88em;
  }
  .gauges p + p {
    margin-top: -0.3em;
  }
  .gauges p b {
    color: var(--text);
  }
  .gauges rect {
    rx: 0.2em;
  }
  .versus {
    display: grid;
    grid-template-columns: 7em 1fr 3.6em;
    align-items: center;
    gap: 0.4em;
    white-space: nowrap;
  }
  .versus b {
    text-align: end;
  }
  .made {
    fill: var(--accent);
  }
  .coming {
    fill: color-mix(in srgb, var(--accent) 30%, var(--surface));
  }
  .plain {
    fill: color-mix(in srgb, var(--muted) 50%, var(--surface));
  }
  .gauges .whisker {
    stroke-width: 0.12em;
  }
`;
