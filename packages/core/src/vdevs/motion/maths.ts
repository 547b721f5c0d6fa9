/** Angles are in degrees. `Math`'s own trigonometry differs between engines in the last bit; this does not. */
import libraryAtan2 from '@stdlib/math-base-special-atan2';
import libraryCos from '@stdlib/math-base-special-cos';
import librarySin from '@stdlib/math-base-special-sin';

export const RADIANS_PER_DEGREE = Math.PI / 180;

export const sin = (degrees: number): number => librarySin((degrees % 360) * RADIANS_PER_DEGREE);
export const cos = (degrees: number): number => libraryCos((degrees % 360) * RADIANS_PER_DEGREE);
export const atan2 = (y: number, x: number): number => libraryAtan2(y, x) / RADIANS_PER_DEGREE;

/** The same direction, above -180 and up to 180. */
export const wrap = (degrees: number): number => degrees - 360 * Math.ceil((degrees - 180) / 360);

export const norm = (x: number, y: number, z = 0): number => Math.sqrt(x * x + y * y + z * z);

/** Exactly `from` at a share of 0, and exactly `to` at 1. */
export const between = (from: number, to: number, share: number): number =>
  share >= 1 ? to : from + (to - from) * share;

export const allBetween = (from: readonly number[], to: readonly number[], share: number): number[] =>
  from.map((value, i) => between(value, to[i], share));

/** Of the spans between two or more rising `marks`: the last to start by `value`, and the share of it passed. */
export function locate(marks: readonly number[], value: number): { span: number; share: number } {
  let span = 0;
  for (let last = marks.length - 2; span < last;) {
    const middle = (span + last + 1) >> 1;
    if (marks[middle] <= value) span = middle;
    else last = middle - 1;
  }
  const [start, end] = [marks[span], marks[span + 1]];
  return { span, share: value >= end ? 1 : (value - start) / (end - start) };
}
