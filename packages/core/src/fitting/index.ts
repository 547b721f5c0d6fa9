export { chooseDuration } from './choose.js';
export { fit, type FitOptions } from './fit.js';
export { fromEstimates, type Estimates } from './from-estimates.js';
export type { Candidate, Fit, FitWarning, Histogram, SampleSummary } from './result.js';
