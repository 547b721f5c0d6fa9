import { meanOf } from '../model/duration.js';
import { count, percent } from '../model/wording.js';
import type { Fit, FitWarning } from './result.js';

const FEW = 20;

export function warningsFor({ summary, candidates, recommended }: Omit<Fit, 'warnings'>): FitWarning[] {
  const { count: size, censored, zeros, autocorrelation, mean } = summary;
  const warnings: FitWarning[] = [];
  const warn = (code: FitWarning['code'], message: string): void => void warnings.push({ code, message });

  if (size < FEW)
    warn(
      'few-values',
      `With only ${size} ${size === 1 ? 'value' : 'values'}, the tests can hardly tell one family from another.`,
    );
  if (!candidates.some(({ fits }) => fits))
    warn('nothing-fits', "Every family is rejected, so the data's own distribution is recommended.");
  if (zeros > 0 && zeros < size)
    warn(
      'zeros',
      `Zeros (${count(zeros)}) are taken as times too short to record. Remove any that mean "not recorded".`,
    );
  if (censored > size)
    warn(
      'mostly-open',
      `${percent(censored / (size + censored))} of the work is still open, so the tail and the mean are largely a guess.`,
    );
  // Four standard errors, as skewed values reach three by chance.
  if (Math.abs(autocorrelation) > Math.max(0.1, 4 / Math.sqrt(size)))
    warn(
      'correlated',
      `Each value is correlated with the next (${autocorrelation.toFixed(2)}). Unless the data was sorted, ` +
        'it drifts or comes in runs, which neither the tests nor a model allow for.',
    );
  const drift = meanOf(recommended) / mean - 1;
  if (censored === 0 && Math.abs(drift) > 0.05)
    warn(
      'mean-differs',
      `The recommended distribution's mean is ${percent(Math.abs(drift))} ${drift > 0 ? 'above' : 'below'} the data's, and queues are sensitive to that.`,
    );
  return warnings;
}
