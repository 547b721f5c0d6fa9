import { css } from 'lit';

export const shopStyles = css`
  ::slotted(
    :is(twin-kanban, twin-forecast, twin-gantt, twin-what-if, twin-scene, twin-playback, twin-planner):not(
      :last-child
    )
  ) {
    margin-block-end: var(--twin-gap, 1rem);
  }
`;
