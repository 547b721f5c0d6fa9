import { STATUS_COLOURS } from '../palette.js';

/** In CSS pixels. Labels are placed by these estimates, since measuring them would lay the page out in each frame. */
export const LABEL = { height: 24, letter: 7, padding: 26, gap: 6, longestName: 22 };

const dots = Object.entries(STATUS_COLOURS).map(([status, hex]) => `[part~='${status}'] { --dot: ${hex} }`);

export const labelStyles = `
.twin-labels { position: absolute; inset: 0; overflow: hidden; pointer-events: none; contain: strict; direction: ltr }
.twin-labels > * { position: absolute; left: 0; top: 0; translate: -50% -100%; will-change: transform }
.twin-labels > [part~='pin'] { z-index: 1; width: max-content; pointer-events: auto }
.twin-labels > [part~='label'] {
  display: flex; align-items: center; gap: 5px; height: 22px; padding: 0 7px; box-sizing: border-box; overflow: hidden;
  border-radius: 6px; white-space: nowrap; user-select: none;
  font: 500 12px var(--twin-font, system-ui, sans-serif); font-variant-numeric: tabular-nums;
  color: var(--twin-text, light-dark(#17202e, #e9eef5));
  background:
    linear-gradient(var(--dot, transparent) 0 0) 0 100% / calc(100% * var(--progress, 0)) 2px no-repeat,
    var(--twin-surface, light-dark(#ffffffee, #161d28ee));
  box-shadow: 0 1px 3px #0005;
  ${dots.map((rule) => `&${rule}`).join(' ')}
  &[part~='selected'] { z-index: 1; outline: 2px solid var(--twin-accent, light-dark(#1f5fd6, #6ea8ff)) }
  & b { font-weight: 650 }
  & i { width: 8px; height: 8px; box-sizing: border-box; border-radius: 50%; background: var(--dot) }
  &[part~='idle'] i { border: 2px solid var(--dot); background: none }
  &[part~='down'] i { border-radius: 1px; rotate: 45deg }
  & span { color: var(--twin-muted, light-dark(#566276, #9ba8bb)) }
  & .warn { font-weight: 650; color: var(--twin-warn, light-dark(#8f5400, #f5b544)) }
  & .bad { font-weight: 650; color: var(--twin-bad, light-dark(#b92534, #ff8a93)) }
}`;
