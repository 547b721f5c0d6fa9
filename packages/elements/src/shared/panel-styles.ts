import { css } from 'lit';

export const panelStyles = css`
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
  .note {
    font-size: 0.88em;
  }
  :where(button, select, input) {
    min-height: 2.1em;
    padding: 0.25em 0.7em;
    border: 1px solid var(--border);
    border-radius: calc(0.6 * var(--radius));
    background: var(--surface);
    color: inherit;
    font: inherit;
  }
  :where(button) {
    display: inline-flex;
    align-items: center;
    gap: 0.4em;
    cursor: pointer;
    white-space: nowrap;
  }
  button:hover {
    border-color: var(--accent);
  }
  :focus-visible {
    outline: 2px solid var(--accent);
    outline-offset: -1px;
  }
  .line {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 0.5em;
    white-space: nowrap;
  }
  .tools {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.4em;
  }
`;
