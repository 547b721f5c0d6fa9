import { Normal } from '../../random/families/normal.js';
import { exp, inverseNormalTail, ln, LOG_ROOT_TWO_PI, normalTail } from '../../random/maths.js';
import { standardNormal } from '../../random/ziggurat.js';
import type { Family, Member } from '../family.js';
import { moments } from '../points.js';

type Bell = Member<'normal'>;

export function logBell(mean: number, sd: number): (x: number) => number {
  const logPeak = -ln(sd) - LOG_ROOT_TWO_PI;
  return (x) => logPeak - (((x - mean) / sd) * ((x - mean) / sd)) / 2;
}

export const shareBelowZero = ({ mean, sd }: Bell): number => normalTail(mean / sd);

/** A model needs a centre above zero. In standard deviations. */
const LEAST_CENTRE = 1e-6;

/** The textbook normal, which is the model's so long as next to none of it lies below zero. */
export const normal: Family<Bell> = {
  parameters: 2,
  estimate: (points) => ({ type: 'normal', ...moments(points) }),
  logDensity: ({ mean, sd }) => logBell(mean, sd),
  moved: ({ type, mean, sd }, [shift, stretch]) => ({
    type,
    mean: Math.max(mean + shift * sd, LEAST_CENTRE * sd),
    sd: sd * exp(stretch),
  }),
  law: ({ mean, sd }) => ({
    mean,
    variance: sd * sd,
    sample: (stream) => mean + sd * standardNormal(stream),
    survival: (x) => normalTail((x - mean) / sd),
    inverseSurvival: (chance) => mean + sd * inverseNormalTail(chance),
  }),
  standIn: ({ type }) => ({ type, mean: 100, sd: 1 }),
};

/** The normal as a model draws it: again, until it is positive. */
export const redrawnNormal: Family<Bell> = {
  parameters: 2,
  /** The most likely member has the sample's mean and variance. Their ratio fixes centre ÷ sd, by bisection. */
  estimate(points) {
    const { mean, sd } = moments(points);
    let [low, high] = [LEAST_CENTRE, LEAST_CENTRE + mean / sd];
    for (let pass = 0; pass < 40; pass++) {
      const unit = new Normal((low + high) / 2, 1);
      if (Math.sqrt(unit.variance) / unit.mean > sd / mean) low = unit.centre;
      else high = unit.centre;
    }
    const spread = mean / new Normal(low, 1).mean;
    return { type: 'normal', mean: low * spread, sd: spread };
  },
  logDensity(fitted) {
    const [bell, logKept] = [logBell(fitted.mean, fitted.sd), ln(1 - shareBelowZero(fitted))];
    return (x) => bell(x) - logKept;
  },
  moved: normal.moved,
};
