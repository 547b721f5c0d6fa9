import type { Duration } from '@shoptwin/core';

const FAMILY_NAMES = {
  exponential: 'Exponential',
  normal: 'Normal',
  lognormal: 'Lognormal',
  uniform: 'Uniform',
  triangular: 'Triangular',
  weibull: 'Weibull',
  gamma: 'Gamma',
  poisson: 'Poisson',
  empirical: 'Empirical',
};

const significant = new Intl.NumberFormat(undefined, { maximumSignificantDigits: 4 });

/** Times come at any scale, so they are cut to significant digits. */
export function brief(value: number): string {
  return significant.format(value);
}

export function familyOf(duration: Duration): string {
  return typeof duration === 'number' ? 'Fixed' : FAMILY_NAMES[duration.type];
}

export function parametersOf(duration: Duration): string {
  return Object.entries(duration)
    .filter(([, value]) => typeof value === 'number')
    .map(([name, value]) => `${name}\u00a0${brief(value as number)}`)
    .join(', ');
}
