export type { ReadOptions } from './sheet.js';
