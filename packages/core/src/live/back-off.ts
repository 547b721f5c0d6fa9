/** Milliseconds. */
const [FIRST, LONGEST] = [250, 10_000];

/** How long to wait after this many failures in a row. It varies, so that clients do not all come back at once. */
export function backOff(failures: number): number {
  return Math.min(LONGEST, FIRST * 2 ** failures) * (0.5 + Math.random() / 2);
}
