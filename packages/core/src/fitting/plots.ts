/** What a chart of a fit draws. Nothing here grows with the sample. */
import { bisectLeft, range, sum } from 'd3-array';
import { exp, ln } from '../random/maths.js';
import { clamp } from '../stats/clamp.js';
import { lawOf } from './family.js';
import type { Estimated } from './likelihood.js';
import type { ObservedLaw } from './observed-law.js';
import type { Candidate, Histogram, SampleSummary } from './result.js';
import type { Sample } from './sample.js';

const MOST_BINS = 40;
const MOST_PLOTTED = 100;

export function histogramOf(sample: Sample, summary: SampleSummary, observed: ObservedLaw): Histogram {
  const { sorted, finished } = sample;
  const edges = edgesOf(sorted, summary);
  const bins = edges.slice(1).map((to, i) => {
    const from = edges[i];
    const count = bisectLeft(sorted, to) - bisectLeft(sorted, from);
    // A finished value also stands for its part of the open work that it outlasted.
    const inBin = [from, to].map((edge) => bisectLeft(finished.values, edge));
    const weight = sum(observed.points.counts.slice(...inBin)) / sum(finished.counts.slice(...inBin)) || 1;
    return { from, to, count, density: (count * weight) / (summary.count + summary.censored) / (to - from) };
  });
  return { bins, above: sorted.length - bisectLeft(sorted, edges.at(-1)!) };
}

/** Freedman and Diaconis's width, made round. Rounded values get whole steps, or the bars would be ragged. */
function edgesOf(sorted: Float64Array, summary: SampleSummary): number[] {
  const { count, min, p25, p75, max } = summary;
  // Edges closer than this could not be told apart.
  const resolution = summary.resolution > 1e-11 * min ? summary.resolution : 0;
  const top = Math.min(max, Math.max(p75 + 6 * (p75 - p25), sorted[Math.floor(0.98 * count)]));
  const span = top - min > 1e-9 * top ? top - min : 0;
  const ideal = (2 * (p75 - p25)) / exp(ln(count) / 3);
  const wanted = span ? clamp(ideal, span / (MOST_BINS - 2), span / 5) : resolution || top / 10 || 1;
  const width = resolution ? resolution * roundUp(Math.max(1, wanted / resolution)) : roundUp(wanted);
  const edge = (i: number): number => Number((i * width - resolution / 2).toPrecision(14));
  let first = Math.floor((min + resolution / 2) / width);
  if (edge(first) > min) first--;
  const edges = [edge(first)];
  while (edges.at(-1)! <= top) edges.push(edge(first + edges.length));
  return edges;
}

/** To 1, 2 or 5 times a power of ten. */
function roundUp(value: number): number {
  const exponent = Math.floor(ln(value) / Math.LN10);
  return [1, 2, 5, 10].map((digit) => Number(`${digit}e${exponent}`)).find((x) => x >= value * (1 - 1e-9))!;
}

export function curveOf({ family, distribution }: Estimated, { bins }: Histogram): Candidate['curve'] {
  const [from, to] = [Math.max(0, bins[0].from), bins.at(-1)!.to];
  const logDensity = family.logDensity(distribution);
  // At the middles, as some densities are infinite at zero.
  const x = range(MOST_PLOTTED).map((i) => from + ((i + 0.5) * (to - from)) / MOST_PLOTTED);
  return { x, density: x.map((at) => exp(logDensity(family.discrete ? Math.round(at) : at, ln(at)))) };
}

/** Evenly spaced levels, as far up as finished values reach, and the data's quantile at each. */
export function observedQuantiles({ points, beyond }: ObservedLaw): { levels: number[]; observed: number[] } {
  const size = points.size + beyond;
  const length = Math.min(Math.round(points.size), MOST_PLOTTED);
  const ranks = range(length).map((i) => ((i + 0.5) * points.size) / length);
  let [i, passed] = [0, points.counts[0]];
  const observed = ranks.map((rank) => {
    while (passed < rank) passed += points.counts[++i];
    return points.values[i];
  });
  return { levels: ranks.map((rank) => rank / size), observed };
}

export function quantilesOf({ family, distribution }: Estimated, levels: number[]): number[] {
  const law = lawOf(family, distribution);
  return levels.map((level) => law.inverseSurvival(1 - level));
}
