import type { MachineStatus } from '@shoptwin/core/twin/board.js';

export const STATUS_COLOURS: Record<MachineStatus, string> = {
  working: '#22a565',
  setup: '#3b82f6',
  idle: '#8b97a8',
  blocked: '#f0a020',
  unstaffed: '#f0a020',
  'off-shift': '#667082',
  stopped: '#667082',
  down: '#e5323e',
  stale: '#b9a77c',
};

export const SELECTED = '#2f7bff';
export const BOTTLENECK = '#a45cff';
export const RISK_COLOURS = { warn: '#ff9a1f', bad: '#f5303d' };
/** From idle to fully loaded. */
export const LOAD_COLOURS = ['#3d7be0', '#35b0b8', '#e8c53a', '#f08a24', '#e5323e'];
/** Products take these in turn, in the hues that the Gantt chart gives them. */
export const PRODUCT_COLOURS = [
  '#5b96f5',
  '#35bdb5',
  '#f09a45',
  '#a783ee',
  '#93c748',
  '#ee7db8',
  '#52c0ee',
  '#cdb068',
];

export const FLOORS = { light: '#b4b9c0', dark: '#343c47' };
export const AISLE_LINE = '#e8b923';
export const ROAD_COLOUR = '#5a6b82';
export const ROAD_ARROW = '#dfe6ee';
