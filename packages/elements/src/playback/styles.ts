import { css } from 'lit';

export const playbackStyles = css`
  .frame {
    --thumb: 1.3em;
    gap: 0.3em;
    padding-block: 0.7em;
  }
  .controls {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.4em 0.5em;
  }
  .controls :is(button, select) {
    min-height: 2.4em;
  }
  .play {
    justify-content: center;
    width: 3em;
    border-color: var(--accent);
    background: var(--accent);
    color: var(--surface);
  }
  .play:focus-visible {
    outline-offset: 2px;
  }
  .reading {
    flex: 1;
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.2em 0.7em;
    min-height: 1.8em;
    padding-inline: 0.3em;
  }
  time {
    font-size: 1.1em;
    font-weight: 650;
  }
  .go-live {
    margin-inline-start: auto;
    font-weight: 600;
  }
  .go-live.good {
    border-color: color-mix(in srgb, var(--tone) 45%, transparent);
    background: color-mix(in srgb, var(--tone) 11%, var(--surface));
    color: var(--tone);
  }
  .go-live.good .icon {
    fill: currentColor;
  }

  /* Time runs to the right in any script, as it does in the charts. */
  .scrubber {
    position: relative;
    direction: ltr;
  }
  .scrubber.live {
    --tone: var(--good);
  }
  /* The thumb's centre stops half its width from each end. */
  .track {
    position: absolute;
    left: calc(var(--thumb) / 2);
    width: calc(100% - var(--thumb));
    height: 2.4em;
    overflow: visible;
    stroke-width: 0.45em;
  }
  .recorded {
    stroke: var(--past);
  }
  .unrecorded {
    stroke: var(--border);
  }
  .simulated {
    stroke: var(--future);
    stroke-dasharray: 0.45em 0.25em;
  }
  .present {
    stroke: var(--text);
    stroke-width: 2px;
  }
  .failure {
    stroke: var(--bad);
    stroke-width: 0.3em;
    stroke-linecap: round;
  }
  input {
    appearance: none;
    position: relative;
    display: block;
    width: 100%;
    height: 2.4em;
    margin: 0;
    padding: 0;
    border: 0;
    background: none;
    cursor: pointer;
    touch-action: pan-y;
  }
  input::-webkit-slider-thumb {
    appearance: none;
    width: var(--thumb);
    height: var(--thumb);
    border: 0.2em solid var(--surface);
    border-radius: 50%;
    background: var(--tone);
    box-shadow: 0 0 0 0.12em var(--tone);
  }
  input::-moz-range-thumb {
    box-sizing: border-box;
    width: var(--thumb);
    height: var(--thumb);
    border: 0.2em solid var(--surface);
    border-radius: 50%;
    background: var(--tone);
    box-shadow: 0 0 0 0.12em var(--tone);
  }
  .ends {
    display: grid;
    grid-template-columns: 1fr auto;
    margin-inline: calc(var(--thumb) / 2);
    white-space: nowrap;
  }
  .ends > * {
    font-size: 0.88em;
  }
  /* The middle column has no width, and lies where the scale puts now. */
  .has-future .ends {
    grid-template-columns: 60% 0 40%;
  }
  .has-future .now {
    justify-self: center;
  }
  .key {
    margin-inline-start: 1em;
  }
  .now + span {
    text-align: end;
  }
  .ends b {
    color: var(--tone);
    font-weight: 600;
  }
  .ends .now {
    color: var(--text);
  }

  @media (pointer: coarse) {
    .frame {
      --thumb: 1.8em;
    }
    .controls :is(button, select) {
      min-height: 44px;
    }
  }
  @container (width < 36em) {
    .reading {
      flex-basis: 100%;
      order: -1;
      /* A second line would move the scrubber from under the finger. */
      flex-wrap: nowrap;
      justify-content: space-between;
      gap: 0.2em;
      padding: 0;
    }
    time {
      font-size: 1em;
    }
    .not-live .icon {
      display: none;
    }
    .ends span span {
      display: block;
    }
    .ends span .key {
      display: none;
    }
  }
`;
