import { exp, ln } from '../../random/maths.js';
import type { Family, Member } from '../family.js';
import { moments } from '../points.js';
import { logBell } from './normal.js';

type Fitted = Member<'lognormal'>;

function fromLogs(logMean: number, logSd: number): Fitted {
  const mean = exp(logMean + (logSd * logSd) / 2);
  return { type: 'lognormal', mean, sd: mean * Math.sqrt(exp(logSd * logSd) - 1) };
}

function toLogs({ mean, sd }: Fitted): [logMean: number, logSd: number] {
  const logVariance = ln(1 + (sd / mean) * (sd / mean));
  return [ln(mean) - logVariance / 2, Math.sqrt(logVariance)];
}

export const lognormal: Family<Fitted> = {
  parameters: 2,
  estimate(points) {
    const { mean, sd } = moments(points, points.logs);
    return fromLogs(mean, sd);
  },
  logDensity(fitted) {
    const bell = logBell(...toLogs(fitted));
    return (_, logX) => bell(logX) - logX;
  },
  moved(fitted, [shift, stretch]) {
    const [logMean, logSd] = toLogs(fitted);
    return fromLogs(logMean + shift * logSd, logSd * exp(stretch));
  },
  standIn: () => fromLogs(0, 1),
};
