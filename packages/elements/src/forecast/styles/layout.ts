import { css } from 'lit';

export const layout = css`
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
