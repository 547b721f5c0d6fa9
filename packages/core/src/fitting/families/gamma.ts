import { exp, gammaln, ln } from '../../random/maths.js';
import { clamp } from '../../stats/clamp.js';
import { validShape, type Family, type Member } from '../family.js';
import { moments } from '../points.js';

const withMean = (mean: number, shape: number): Member<'gamma'> => ({
  type: 'gamma',
  shape,
  scale: mean / shape,
});

/** ln(shape) − ψ(shape), by its series. A library's digamma brings a tangent, for negative numbers, onto every page. */
function logGapAt(shape: number): number {
  let [x, skipped] = [shape, 0];
  while (x < 12) skipped += 1 / x++;
  const r = 1 / (x * x);
  return ln(shape / x) + skipped + 1 / (2 * x) + r * (1 / 12 - r * (1 / 120 - r * (1 / 252 - r / 240)));
}

export const gamma: Family<Member<'gamma'>> = {
  parameters: 2,
  /** Finds the shape with the sample's gap between log of mean and mean of logs. That is nearly 1 ÷ shape, so scaling by the ratio closes in fast. */
  estimate(points) {
    const { mean } = moments(points);
    const gap = Math.max(ln(mean) - moments(points, points.logs).mean, 1e-12);
    let shape = validShape((3 + Math.sqrt(9 + 12 * gap)) / (12 * gap));
    for (let pass = 0, before = 0; pass < 30 && Math.abs(shape - before) > 1e-9 * shape; pass++) {
      before = shape;
      shape = validShape((shape * logGapAt(shape)) / gap);
    }
    return withMean(mean, shape);
  },
  logDensity({ shape, scale }) {
    const logNormaliser = gammaln(shape) + shape * ln(scale);
    return (x, logX) => (shape - 1) * logX - x / scale - logNormaliser;
  },
  moved: ({ shape, scale }, [shift, stretch]) =>
    withMean(shape * scale * exp(shift / Math.sqrt(shape)), validShape(shape * exp(-2 * stretch))),
  // A larger shape is as good as normal, and its tail takes longer to sum.
  standIn: ({ shape }) => withMean(1, clamp(shape, 0, 30)),
};
