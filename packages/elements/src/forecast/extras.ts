/** What only a forecast in a shop, or of a model with targets, can show. The tag loads it on demand. */
export { driftNotice } from './drift.js';
export { targetsPanel } from './targets.js';
export { trackRecordPanel } from './track-record.js';
