import { html, type TemplateResult } from 'lit';

/** Outlines on a 16 × 16 grid. Each status has a shape of its own, so that none relies on colour. */
const PATHS = {
  working: 'M4.5 2.8v10.4L13 8z',
  idle: 'M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11z',
  blocked: 'M5.5 3v10M10.5 3v10',
  down: 'M3.5 3.5l9 9M12.5 3.5l-9 9',
  stale: 'M5.5 5.6a2.5 2.5 0 1 1 3.6 2.3C8.4 8.3 8 8.8 8 9.7M8 12.6v.01',
  fault: 'M5.5 1.8h5l3.7 3.7v5l-3.7 3.7h-5L1.8 10.5v-5zM8 5v3.5M8 11v.01',
  warning: 'M8 2.2 14.5 13.5h-13zM8 6.7v2.6M8 11.4v.01',
  check: 'M3 8.5l3.3 3.3L13 4.5',
  clock: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM8 5v3.2l2 1.3',
  bottleneck: 'M2 3h12L9.5 8.5V13l-3 1V8.5z',
  setup: 'M2.5 5.5h10L10 3M13.5 10.5h-10L6 13',
  'off-shift': 'M13.3 9.6A5.6 5.6 0 0 1 6.4 2.7a5.6 5.6 0 1 0 6.9 6.9z',
  stopped: 'M3.5 3.5h9v9h-9z',
  unstaffed: 'M8 2.3a2.6 2.6 0 1 0 0 5.2 2.6 2.6 0 0 0 0-5.2zM3 13.7a5 4 0 0 1 10 0',
  moving: 'M2.5 8h11M9.5 4l4 4-4 4',
  past: 'M7.5 4l-4 4 4 4M12.5 4l-4 4 4 4',
  future: 'M3.5 4l4 4-4 4M8.5 4l4 4-4 4',
  open: 'M6 4l4 4-4 4',
  plus: 'M8 3v10M3 8h10',
  minus: 'M3 8h10',
  close: 'M4 4l8 8M12 4l-8 8',
  priority: 'M8 13V3M4 7l4-4 4 4',
};

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): TemplateResult {
  return html`<svg class="icon ${name}-icon" viewBox="0 0 16 16" aria-hidden="true">
    <path d=${PATHS[name]}></path>
  </svg>`;
}
