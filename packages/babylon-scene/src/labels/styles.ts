import { STATUS_COLOURS } from '../palette.js';

/** Lengths are in CSS pixels. They are those by which labels are placed, with a little room to spare. */
export const LABEL = {
  height: 24,
  padding: 26,
  gap: 6,
  size: 12,
  bold: 650,
  family: 'system-ui, sans-serif',
};

const dots = Object.entries(STATUS_COLOURS).map(([status, hex]) => `[part~='${status}'] { --dot: ${hex} }`);

export const labelStyles = `
.twin-labels { position: absolute; inset: 0; overflow: hidden; pointer-events: none; contain: strict; direction: ltr }
.twin-labels > * { position: absolute; left: 0; top: 0; translate: -50% -100%; will-change: transform }
.twin-labels > [part~='pin'] { z-index: 1; width: max-content; pointer-events: auto }
.twin-labels > [part~='label'] {
  display: flex; align-items: center; gap: 5px; height: 22px; padding: 0 7px; box-sizing: border-box; overflow: hidden;
  border-radius: 6px; white-space: nowrap; user-select: none;
  font: 500 ${LABEL.size}px var(--twin-font, ${LABEL.family}); font-variant-numeric: tabular-nums;
  color: var(--twin-text, light-dark(#17202e, #e9eef5));
  background:
    linear-gradient(var(--dot, transparent) 0 0) 0 100% / calc(100% * var(--progress, 0)) 2px no-repeat,
    var(--twin-surface, light-dark(#ffffffee, #161d28ee));
  box-shadow: 0 1px 3px #0005;
  ${dots.map((rule) => `&${rule}`).join(' ')}
  &[part~='selected'] { z-index: 1; outline: 2px solid var(--twin-accent, light-dark(#1f5fd6, #6ea8ff)) }
  & b, & .warn, & .bad { font-weight: ${LABEL.bold} }
  & i { width: 8px; height: 8px; box-sizing: border-box; border-radius: 50%; background: var(--dot) }
  &[part~='idle'] i { border: 2px solid var(--dot); background: none }
  &[part~='down'] i { border-radius: 1px; rotate: 45deg }
  & span { color: var(--twin-muted, light-dark(#566276, #9ba8bb)) }
  & .warn { color: var(--twin-warn, light-dark(#8f5400, #f5b544)) }
  & .bad { color: var(--twin-bad, light-dark(#b92534, #ff8a93)) }
}`;
