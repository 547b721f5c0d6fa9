/** The distribution that each spelling of a duration stands for. */
import type { Distribution } from '../random/distribution.js';
import { Empirical } from '../random/families/empirical.js';
import { Exponential } from '../random/families/exponential.js';
import { Fixed } from '../random/families/fixed.js';
import { Gamma } from '../random/families/gamma.js';
import { Lognormal } from '../random/families/lognormal.js';
import { Normal } from '../random/families/normal.js';
import { Poisson } from '../random/families/poisson.js';
import { Triangular } from '../random/families/triangular.js';
import { Uniform } from '../random/families/uniform.js';
import { Weibull } from '../random/families/weibull.js';
import type { Duration } from './duration-schema.js';

export function distributionOf(duration: Duration): Distribution {
  if (typeof duration === 'number') return new Fixed(duration);
  switch (duration.type) {
    case 'exponential':
      return new Exponential(duration.mean);
    case 'normal':
      return duration.sd > 0 ? new Normal(duration.mean, duration.sd) : new Fixed(duration.mean);
    case 'lognormal':
      return duration.sd > 0 ? new Lognormal(duration.mean, duration.sd) : new Fixed(duration.mean);
    case 'uniform':
      return new Uniform(duration.min, duration.max);
    case 'triangular':
      return new Triangular(duration.min, duration.mode, duration.max);
    case 'weibull':
      return new Weibull(duration.shape, duration.scale);
    case 'gamma':
      return new Gamma(duration.shape, duration.scale);
    case 'poisson':
      return new Poisson(duration.mean);
    case 'empirical':
      return new Empirical(duration.values);
  }
}

export function meanOf(duration: Duration): number {
  return distributionOf(duration).mean;
}

/** The duration that is `factor` times as long. It turns the same random numbers into proportional draws. */
export function scaled(duration: Duration, factor: number): Duration {
  if (typeof duration === 'number') return duration * factor;
  if (duration.type === 'empirical')
    return { ...duration, values: duration.values.map((value) => value * factor) };
  const entries = Object.entries(duration).map(([key, value]) => [
    key,
    typeof value === 'number' && key !== 'shape' ? value * factor : value,
  ]);
  return Object.fromEntries(entries) as Duration;
}
