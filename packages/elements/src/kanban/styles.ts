import { css } from 'lit';

export const kanbanStyles = css`
  .summary {
    display: flex;
    flex-wrap: wrap;
    gap: 0.4em;
  }
  .stations {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, var(--twin-card-width, 12.2em)), 1fr));
    gap: 0.6em;
  }
  .station {
    position: relative;
    display: flex;
    flex-direction: column;
    padding: 0.65em 0.75em;
    cursor: pointer;
  }
  .station:is(.warn, .bad) {
    border-color: var(--tone);
    background: color-mix(in srgb, var(--tone) 6%, var(--surface));
  }
  .station:is(.picked, .holds-picked) {
    outline: 0.16em solid var(--accent);
    outline-offset: -0.08em;
  }
  .station.holds-picked {
    outline-style: dotted;
  }
  .pick {
    display: inline-block;
    max-width: calc(100% + 0.4em);
    min-height: 0;
    margin-inline: -0.2em;
    padding: 0 0.2em;
    border: 0;
    border-radius: 0.3em;
    background: none;
    text-align: start;
    vertical-align: top;
  }
  .pick:hover {
    text-decoration: underline;
  }
  .pick[aria-pressed='true'] {
    background: var(--accent);
    color: var(--surface);
  }
  .pick[aria-pressed='true']:focus-visible {
    outline-color: var(--text);
  }
  .station h3 {
    font-size: 1.1em;
    font-weight: 650;
  }
  .heading {
    flex-wrap: wrap;
    gap: 0.2em 0.5em;
  }
  /* Long names often differ only at their ends, so they wrap. */
  .heading :is(h3, .pick) {
    overflow-wrap: anywhere;
    white-space: normal;
  }
  .small {
    font-size: 0.86em;
  }
  .station .pill {
    font-size: 0.82em;
  }
  .jobs {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: center;
    gap: 0.5em;
    min-height: 4.5em;
    padding-block: 0.5em;
  }
  :is(.name, .chip, .mark) {
    display: inline-flex;
    align-items: center;
    gap: 0.25em;
    min-width: 0;
  }
  b.name {
    font-weight: 600;
  }
  .mark {
    flex: none;
    color: var(--tone);
    font-size: 0.9em;
  }
  .bar {
    display: block;
    width: 100%;
    height: 0.4em;
    margin-block: 0.25em;
    border-radius: 1em;
    background: var(--border);
    fill: var(--tone);
  }
  .queue {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.25em 0.3em;
    min-height: 2.3em;
    padding-top: 0.55em;
    border-top: 1px solid var(--border);
  }
  :is(.oee, .factors, .batch) {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    gap: 0 0.7em;
  }
  .oee {
    margin-top: auto;
    padding-top: 0.5em;
  }
  .batch {
    justify-content: start;
    gap: 0.25em 0.3em;
    margin-top: 0.25em;
  }
  .chip.inbound {
    border-style: dashed;
    color: var(--muted);
  }
  :is(.queue, .oee) b {
    color: var(--text);
  }
  .chip {
    max-width: 100%;
    padding: 0.05em 0.4em;
    border: 1px solid var(--border);
    border-radius: 0.4em;
    background: var(--background);
  }

  .compact {
    grid-template-columns: repeat(auto-fill, minmax(var(--twin-card-width, 5.6em), 1fr));
    gap: 0.3em;
  }
  .tile {
    padding: 0.3em 0.45em 0.2em;
    border-radius: calc(0.6 * var(--radius));
    line-height: 1.25;
  }
  .station.tile h3 {
    flex: 1;
    font-size: 0.93em;
  }
  .tile .line {
    gap: 0.25em;
  }
  .tile .icon {
    font-size: 0.8em;
  }
  .tile :is(.icon, .toned) {
    color: var(--tone);
  }
  .tile .bar {
    height: 0.22em;
  }
`;

export const sideStyles = css`
  .sides {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 15.5em), 1fr));
    gap: 0.6em;
  }
  .rows {
    columns: 22em;
    column-gap: 2.5em;
  }
  .rows .line {
    break-inside: avoid;
    min-height: 1.95em;
  }
  .rows .line > :last-child {
    flex: none;
    max-width: 60%;
  }
  .environment .line > :first-child {
    overflow-wrap: anywhere;
    white-space: normal;
  }
  .rows small {
    display: block;
    margin-bottom: 0.55em;
    line-height: 1.15;
  }
  .rows .pill {
    padding-block: 0.1em;
  }
  .chips {
    display: inline-flex;
    align-items: center;
    gap: 0.3em;
  }
  b {
    font-weight: 600;
  }
`;
