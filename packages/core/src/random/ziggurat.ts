/**
 * Exact normal and exponential draws by Marsaglia and Tsang's ziggurat method.
 *
 * The area under the density is covered by 256 stacked layers of equal area. One word picks a layer and a
 * point along it; 98 times in 100 that point lies under the layer above as well, and is the answer.
 */
import { exp, ln, normalTail } from './maths.js';
import type { Stream } from './stream.js';

const LAYERS = 256;
/** A word's low 8 bits pick the layer, and its high 24 the point. */
const POINTS = 1 << 24;

const bell = (x: number): number => exp(-0.5 * x * x);
const decay = (x: number): number => exp(-x);

/** Where the tails start: the values at which 256 equal layers reach the peak exactly. */
const NORMAL_TAIL = 3.654152885361009;
const EXPONENTIAL_TAIL = 7.69711747013105;

/** The width of each layer from the bottom up, then zero. The bottom one is widened to hold the tail's area. */
function layerWidths(
  tailStart: number,
  tailArea: number,
  density: (x: number) => number,
  inverse: (height: number) => number,
): Float64Array {
  const area = tailStart * density(tailStart) + tailArea;
  const widths = new Float64Array(LAYERS + 1);
  widths[0] = area / density(tailStart);
  widths[1] = tailStart;
  for (let i = 2; i < LAYERS; i++) widths[i] = inverse(density(widths[i - 1]) + area / widths[i - 1]);
  return widths;
}

const normalWidths = layerWidths(
  NORMAL_TAIL,
  Math.sqrt(2 * Math.PI) * normalTail(NORMAL_TAIL),
  bell,
  (height) => Math.sqrt(-2 * ln(height)),
);
const normalHeights = normalWidths.map(bell);
const exponentialWidths = layerWidths(EXPONENTIAL_TAIL, decay(EXPONENTIAL_TAIL), decay, (y) => -ln(y));
const exponentialHeights = exponentialWidths.map(decay);

/** A draw with mean 0 and standard deviation 1. */
export function standardNormal(stream: Stream): number {
  const word = stream.word();
  const layer = word & (LAYERS - 1);
  const x = ((word >> 8) + 0.5) * (2 / POINTS) * normalWidths[layer];
  return Math.abs(x) < normalWidths[layer + 1] ? x : +normalEdge(stream, layer, x);
}

/** A draw with mean 1. */
export function standardExponential(stream: Stream): number {
  const word = stream.word();
  const layer = word & (LAYERS - 1);
  const x = ((word >>> 8) + 0.5) * (1 / POINTS) * exponentialWidths[layer];
  return x < exponentialWidths[layer + 1] ? x : +exponentialEdge(stream, layer, x);
}

function heightWithin(stream: Stream, heights: Float64Array, layer: number): number {
  return heights[layer] + stream.uniform() * (heights[layer + 1] - heights[layer]);
}

function normalEdge(stream: Stream, layer: number, x: number): number {
  if (layer > 0) return heightWithin(stream, normalHeights, layer) < bell(x) ? x : standardNormal(stream);
  for (;;) {
    const excess = standardExponential(stream) / NORMAL_TAIL;
    if (excess * excess < 2 * standardExponential(stream)) return Math.sign(x) * (NORMAL_TAIL + excess);
  }
}

function exponentialEdge(stream: Stream, layer: number, x: number): number {
  if (layer === 0) return EXPONENTIAL_TAIL + standardExponential(stream);
  return heightWithin(stream, exponentialHeights, layer) < decay(x) ? x : standardExponential(stream);
}
