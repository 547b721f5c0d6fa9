import { bisectRight, quantileSorted } from 'd3-array';
import type { SampleSummary } from './result.js';
import type { Sample } from './sample.js';

type Moments = Pick<SampleSummary, 'mean' | 'sd' | 'skewness' | 'autocorrelation'>;

/** Takes the values in the order given, so it comes before they are sorted. */
export function momentsInOrder(values: Float64Array): Moments {
  const { length } = values;
  let [rise, squares, cubes, products, before] = [0, 0, 0, 0, 0];
  for (let i = 0; i < length; i++) rise += values[i] - values[0];
  const mean = values[0] + rise / length;
  for (let i = 0; i < length; i++) {
    const off = values[i] - mean;
    squares += off * off;
    cubes += off * off * off;
    products += off * before;
    before = off;
  }
  if (squares === 0) return { mean, sd: 0, skewness: 0, autocorrelation: 0 };
  const skewness = cubes / squares / Math.sqrt(squares / length);
  return { mean, sd: Math.sqrt(squares / (length - 1)), skewness, autocorrelation: products / squares };
}

export function summarise({ sorted, open, tested, resolution }: Sample, moments: Moments): SampleSummary {
  const [min, p25, p50, p75, max] = [0, 0.25, 0.5, 0.75, 1].map((share) =>
    quantileSorted(sorted as never, share)!,
  );
  return {
    count: sorted.length,
    censored: open.size,
    tested: tested.finished.size + tested.open.size,
    zeros: bisectRight(sorted, 0),
    resolution,
    ...moments,
    min,
    p25,
    p50,
    p75,
    max,
  };
}
