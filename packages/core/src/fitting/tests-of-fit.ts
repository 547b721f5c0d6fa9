/**
 * The Kolmogorov-Smirnov and chi-square tests. A distribution lies nearer the sample it was fitted to than their
 * tables assume, so the p-values come from a parametric bootstrap: draw from the fit, fit again, measure again.
 */
import { exp, gammaTail } from '../random/maths.js';
import type { Stream } from '../random/stream.js';
import { completed } from './complete.js';
import { binsFor, distances, type Distances } from './distances.js';
import { lawOf, type Family, type Parametric } from './family.js';
import type { Estimated } from './likelihood.js';
import { pointsOf } from './points.js';
import type { Candidate } from './result.js';
import type { Sample } from './sample.js';

const MOST_DRAWS = 199;
/** Besag and Clifford's rule: once this many draws lie further off than the sample, its p-value is known well enough. */
const ENOUGH_FURTHER = 20;
/** Enough to see how the tail falls away, for a sample that even the tables reject outright. */
const DRAWS_IF_HOPELESS = 30;
/** Scaled for size, both statistics have settled by here, so larger samples are simulated at this size. */
const SETTLED_SIZE = 150;

export function* testFit(
  estimated: Estimated,
  sample: Sample,
  stream: Stream,
): Generator<void, Pick<Candidate, 'ks' | 'chiSquare'>, void> {
  const { family, distribution } = estimated;
  const points = yield* completed(estimated, sample, stream);
  const { size } = points;
  const bins = binsFor(family, size);
  const df = bins - 1 - family.parameters;
  const refitted = family.estimate(points);
  yield;
  const measured = distances(family, refitted, points, bins, stream);
  const seen = comparable(measured, size);

  const tableKs = 2 * exp(-2 * size * measured.kolmogorov * measured.kolmogorov);
  const tableChiSquare = gammaTail(df / 2, measured.chiSquare / 2);
  const hopeless = Math.max(tableKs, tableChiSquare) < 1e-3;
  const simulate = simulator(family, refitted, Math.min(size, SETTLED_SIZE), bins, stream);
  const [ks, chiSquare] = [new Tally(seen.kolmogorov), new Tally(seen.chiSquare)];
  for (let draw = 0; draw < (hopeless ? DRAWS_IF_HOPELESS : MOST_DRAWS); draw++) {
    yield;
    const drawn = simulate();
    ks.add(drawn.kolmogorov);
    chiSquare.add(drawn.chiSquare);
    if (ks.settled && chiSquare.settled) break;
  }

  // Where rounding is too fine to matter, the statistics are those that any other package gives.
  const plain = !sample.coarse && sample.open.size === 0 && sample.sorted[0] > 0 && !family.discrete;
  const shown = plain ? distances(family, distribution, sample.tested.finished, bins, stream) : measured;
  return {
    ks: { statistic: shown.kolmogorov, p: ks.p(Math.min(ks.tail(), tableKs)) },
    chiSquare: { statistic: shown.chiSquare, df, p: chiSquare.p(tableChiSquare) },
  };
}

function simulator(
  family: Family,
  fitted: Parametric,
  size: number,
  bins: number,
  stream: Stream,
): () => Distances {
  const law = lawOf(family, family.standIn?.(fitted) ?? fitted);
  const values = new Float64Array(size);
  return () => {
    for (let i = 0; i < size; i++) values[i] = law.sample(stream);
    const points = pointsOf(values);
    return comparable(distances(family, family.estimate(points), points, bins, stream), size);
  };
}

/** Puts samples of any size on one scale. Pearson's statistic takes few values, so the other breaks its ties. */
function comparable({ kolmogorov, chiSquare }: Distances, size: number): Distances {
  const distance = Math.sqrt(size) * kolmogorov + 1 / (6 * Math.sqrt(size));
  return { kolmogorov: distance * distance, chiSquare: chiSquare + 1e-4 * distance };
}

/** Counts the simulated statistics that reach the sample's. */
class Tally {
  private readonly drawn: number[] = [];
  private further = 0;

  constructor(private readonly seen: number) {}

  get settled(): boolean {
    return this.further === ENOUGH_FURTHER;
  }

  add(statistic: number): void {
    if (this.settled) return;
    this.drawn.push(statistic);
    // With two values every fit is equally far off, and rounding must not decide.
    if (!(statistic < this.seen - 1e-8)) this.further++;
  }

  /** `beyond` estimates a p-value that is too small for any draw to have reached. */
  p(beyond: number): number {
    if (this.settled) return this.further / this.drawn.length;
    const counted = (this.further + 1) / (this.drawn.length + 1);
    return this.further > 0 ? counted : Math.min(counted, beyond);
  }

  /** Extends the top third of the draws as an exponential tail, which the squared Kolmogorov distance has. */
  tail(): number {
    const top = [...this.drawn].sort((a, b) => a - b).slice(Math.floor((2 * this.drawn.length) / 3));
    const excess = top.reduce((sum, x) => sum + x - top[0], 0) / (top.length - 1);
    return excess > 0 ? exp((top[0] - this.seen) / excess) / 3 : 1;
  }
}
