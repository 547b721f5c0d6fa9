import { css } from 'lit';

/** Buttons that stay pressed, alone or in a row. */
export const toggleStyles = css`
  .joined {
    display: inline-flex;
  }
  .joined > :not(:last-child) {
    border-start-end-radius: 0;
    border-end-end-radius: 0;
  }
  .joined > :not(:first-child) {
    margin-inline-start: -1px;
    border-start-start-radius: 0;
    border-end-start-radius: 0;
  }
  button[aria-pressed='true'] {
    background: color-mix(in srgb, var(--accent) 11%, var(--surface));
    color: var(--accent);
    font-weight: 600;
  }
`;
