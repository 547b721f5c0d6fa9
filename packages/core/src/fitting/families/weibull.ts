import { exp, ln } from '../../random/maths.js';
import { validShape, type Family, type Member } from '../family.js';
import { moments } from '../points.js';

/** The standard deviation of the logarithm at shape 1. */
const LOG_SD = Math.PI / Math.sqrt(6);

export const weibull: Family<Member<'weibull'>> = {
  parameters: 2,
  /** Newton's method on the shape: weighted by xˢʰᵃᵖᵉ, the mean logarithm must rise by 1 ÷ shape. */
  estimate(points) {
    const { logs, counts, size } = points;
    const { mean, sd } = moments(points, logs);
    // Measured from the largest value, no power overflows.
    const top = logs[logs.length - 1];
    let shape = validShape(LOG_SD / sd);
    for (let pass = 0; ; pass++) {
      let [total, first, second] = [0, 0, 0];
      for (let i = 0; i < logs.length; i++) {
        const log = logs[i] - top;
        const weight = counts[i] * exp(shape * log);
        total += weight;
        first += weight * log;
        second += weight * log * log;
      }
      const centre = first / total;
      const slope = second / total - centre * centre + 1 / (shape * shape);
      const next = validShape(Math.max(shape / 2, shape - (centre + top - mean - 1 / shape) / slope));
      if (pass === 50 || Math.abs(next - shape) < 1e-9 * shape)
        return { type: 'weibull', shape, scale: exp(top + ln(total / size) / shape) };
      shape = next;
    }
  },
  logDensity({ shape, scale }) {
    const [logShape, logScale] = [ln(shape), ln(scale)];
    return (_, logX) => logShape - logX + shape * (logX - logScale) - exp(shape * (logX - logScale));
  },
  moved: ({ type, shape, scale }, [shift, stretch]) => ({
    type,
    shape: validShape(shape * exp(-stretch)),
    scale: scale * exp(shift / shape),
  }),
  standIn: ({ type }) => ({ type, shape: 1, scale: 1 }),
};
