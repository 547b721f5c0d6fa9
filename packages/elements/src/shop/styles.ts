import { css } from 'lit';

export const shopStyles = css`
  ::slotted(:is(twin-kanban, twin-forecast):not(:last-child)) {
    margin-block-end: var(--twin-gap, 1rem);
  }
`;
