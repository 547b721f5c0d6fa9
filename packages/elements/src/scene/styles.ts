import { css } from 'lit';

export const sceneStyles = css`
  .frame {
    height: 100%;
  }
  .scene {
    flex: 1 1 auto;
    position: relative;
    height: var(--twin-scene-height, clamp(18em, 50cqi, 75vh));
    min-height: 3em;
    overflow: hidden;
    background: radial-gradient(
      at 50% 35%,
      var(--surface),
      color-mix(in srgb, var(--border) 70%, var(--background))
    );
  }
  .scene > *,
  .stage > canvas {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
  }
  .stage {
    border-radius: inherit;
    cursor: grab;
    touch-action: none;
  }
  .scene:has(.stage:focus-visible) {
    outline: 2px solid var(--accent);
  }
  .stage > canvas {
    pointer-events: none;
  }
  .scene > .placeholder {
    background: inherit;
  }
  .legend {
    display: flex;
    flex-wrap: wrap;
    gap: 0.3em 1.4em;
    font-size: 0.9em;
  }
  .legend span {
    display: inline-flex;
    align-items: center;
    gap: 0.4em;
  }
  .legend svg {
    flex: none;
    width: 0.85em;
    height: 0.85em;
  }
  .legend .ramp {
    width: 5em;
    border-radius: 0.2em;
  }
`;
