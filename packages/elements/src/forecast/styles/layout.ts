import { css } from 'lit';

export const layout = css`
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
