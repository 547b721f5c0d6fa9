/** What only a forecast in a shop, or of a model with targets, orders or lines, can show. The tag loads it on demand. */
export { driftNotice } from './drift.js';
export { linesPanel } from './lines.js';
export { ordersPanel } from './orders.js';
export { targetsPanel } from './targets.js';
export { trackRecordPanel } from './track-record.js';
