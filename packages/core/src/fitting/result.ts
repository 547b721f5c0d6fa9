import type { Duration } from '../model/duration-schema.js';

export interface Fit {
  /** Best first. */
  candidates: Candidate[];
  /** The best candidate that fits, or else the data's own empirical distribution. */
  recommended: Duration;
  summary: SampleSummary;
  histogram: Histogram;
  warnings: FitWarning[];
}

export interface Candidate {
  distribution: Duration;
  logLikelihood: number;
  /** The Bayesian information criterion, by which candidates are ranked: lower is better. */
  bic: number;
  /** The p-values allow for the parameters having been estimated from the same sample. */
  ks: { statistic: number; p: number };
  chiSquare: { statistic: number; df: number; p: number };
  /** Neither test rejects it at 2.5%, which is at most 5% for the two. */
  fits: boolean;
  /** Its mean as a model draws it. */
  mean: number;
  /** Its density across the histogram, on the scale of the bins' `density`. Empty for a fixed time. */
  curve: { x: number[]; density: number[] };
  /** Its quantiles and the data's, at up to 100 levels. They are equal where it fits. */
  qq: { fitted: number[]; observed: number[] };
}

/** Of the finished values. */
export interface SampleSummary {
  count: number;
  /** Values that were still running. */
  censored: number;
  /** Values, finished or not, that the tests of fit saw. */
  tested: number;
  zeros: number;
  /** The step to which the values were rounded; 0 if none was found. */
  resolution: number;
  mean: number;
  sd: number;
  skewness: number;
  /** Between each value and the next, in the order given. */
  autocorrelation: number;
  min: number;
  p25: number;
  p50: number;
  p75: number;
  max: number;
}

export interface Histogram {
  /** At most 40, of equal width. With open work, `density` allows for it and `count` does not. */
  bins: { from: number; to: number; count: number; density: number }[];
  /** Values far past the last bin, which would have squeezed the rest. */
  above: number;
}

export interface FitWarning {
  code: 'few-values' | 'nothing-fits' | 'zeros' | 'correlated' | 'mostly-open' | 'mean-differs';
  message: string;
}
