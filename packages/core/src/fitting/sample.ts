/** Turns the caller's numbers into observations whose size is bounded, however many there were. */
import { bisectRight, quickselect } from 'd3-array';
import { InputError, refuse, type Problem } from '../model/input-error.js';
import { LIMITS } from '../model/limits.js';
import { count, shown } from '../model/wording.js';
import type { Stream } from '../random/stream.js';
import type { Observations } from './likelihood.js';
import { addPoint, noPoints, type Points } from './points.js';
import { isCoarse, resolutionOf } from './rounding.js';

export const MOST_SAMPLES = 5_000_000;
/** Up to this many distinct values are fitted one by one, and about this many values are tested. */
const MOST_POINTS = 10_000;
/** Sorted between two pauses. */
const RUN = 30_000;

export interface Sample extends Observations {
  /** Every finished value. */
  sorted: Float64Array;
  resolution: number;
  /** What the tests of fit see: everything, or a random part of a large sample. */
  tested: { finished: Points; open: Points };
}

/** A copy of a list of durations. `name` is the list's, for errors. */
export function checkedCopy(name: string, input: unknown, subject = 'samples'): Float64Array {
  if (!Array.isArray(input) && !(ArrayBuffer.isView(input) && 'length' in input))
    refuse(subject, name, `expected a list of numbers, but found ${shown(input)}.`);
  const values = input as ArrayLike<unknown>;
  if (values.length > MOST_SAMPLES)
    refuse(
      subject,
      name,
      `the list has ${count(values.length)} entries, and the limit is ${count(MOST_SAMPLES)}.`,
    );
  const copy = new Float64Array(values.length);
  const problems: Problem[] = [];
  for (let i = 0; i < values.length && problems.length < 1000; i++) {
    const message = faultOf(values[i]);
    if (message) problems.push({ place: `${name}[${i}]`, message });
    // Adding zero turns −0 into 0.
    else copy[i] = (values[i] as number) + 0;
  }
  if (problems.length > 0) throw new InputError(subject, problems);
  return copy;
}

/** Why a value is no duration, if it is not. */
export function faultOf(value: unknown): string | undefined {
  if (typeof value === 'number' && value >= 0 && value <= LIMITS.duration) return undefined;
  if (typeof value !== 'number' || !Number.isFinite(value))
    return `expected a finite number, but found ${shown(value)}.`;
  if (value < 0) return `a duration cannot be negative, and this is ${value}.`;
  return `${value} is past the limit of ${count(LIMITS.duration)}.`;
}

/** Sorts both lists in place. */
export function* observe(
  values: Float64Array,
  censored: Float64Array,
  givenResolution: number | undefined,
  stream: Stream,
): Generator<void, Sample, void> {
  yield* sort(values);
  yield* sort(censored);
  const most = values[values.length - 1];
  if (most > 0 && most < 1e-100) refuse('samples', '', `the largest is only ${most}. Use a smaller unit.`);
  const distinct = firstDistinct(values);
  const resolution = givenResolution ?? resolutionOf(distinct, bisectRight(values, distinct.at(-1)!));
  yield;
  const [finished, open] = [condensed(values), condensed(censored)];
  yield;
  const share = MOST_POINTS / values.length;
  const tested =
    share >= 1
      ? { finished, open }
      : { finished: randomPart(values, share, stream), open: randomPart(censored, share, stream) };
  // With no rounding to go by, a zero is under half of the shortest time that was measured.
  const step = resolution || (distinct.find((x) => x > 0) ?? open.values.find((x) => x > 0) ?? 0);
  return { sorted: values, finished, open, resolution, step, coarse: isCoarse(finished, resolution), tested };
}

function* sort(values: Float64Array): Generator<void, void, void> {
  if (values.length <= RUN) return void values.sort();
  const middle = values.length >> 1;
  quickselect(values, middle);
  for (const half of [values.subarray(0, middle), values.subarray(middle)]) {
    yield;
    yield* sort(half);
  }
}

/** The smallest distinct values: all of them, or one more than can be fitted one by one. */
function firstDistinct(sorted: Float64Array): number[] {
  const distinct: number[] = [];
  for (let i = 0; i < sorted.length && distinct.length <= MOST_POINTS; i++)
    if (sorted[i] !== sorted[i - 1]) distinct.push(sorted[i]);
  return distinct;
}

/** Where there are too many, neighbours merge at their mean: never in the tails, and by 1 in 200 of their rank. */
function condensed(sorted: Float64Array): Points {
  const merging = firstDistinct(sorted).length > MOST_POINTS;
  const points = noPoints();
  for (let from = 0, to; from < sorted.length; from = to) {
    const first = sorted[from];
    const reach = merging && first > 0 ? Math.floor(Math.min(from, sorted.length - from) / 200) : 0;
    to = bisectRight(sorted, sorted[from + reach], from);
    let rise = 0;
    for (let i = from; i < to; i++) rise += sorted[i] - first;
    addPoint(points, first + rise / (to - from), to - from);
  }
  return points;
}

function randomPart(sorted: Float64Array, share: number, stream: Stream): Points {
  const points = noPoints();
  for (let i = 0; i < sorted.length; i++) if (stream.uniform() < share) addPoint(points, sorted[i]);
  return points;
}
