import { ascending } from 'd3-array';

/** Row numbers grouped by a key from 0 up to `keys`: group `k` runs from `first[k]` up to `first[k + 1]`. */
export interface Groups {
  rows: Int32Array;
  first: Int32Array;
}

/** Keeps the rows' order within each group. A row whose key is negative is left out. */
export function groupRows(size: number, keys: number, keyOf: (row: number) => number): Groups {
  const first = new Int32Array(keys + 2);
  for (let row = 0; row < size; row++) if (keyOf(row) >= 0) first[keyOf(row) + 2]++;
  for (let key = 2; key < first.length; key++) first[key] += first[key - 1];
  const rows = new Int32Array(first[keys + 1]);
  for (let row = 0; row < size; row++) if (keyOf(row) >= 0) rows[first[keyOf(row) + 1]++] = row;
  return { rows, first };
}

export function groupOf({ rows, first }: Groups, key: number): Int32Array {
  return rows.subarray(first[key], first[key + 1]);
}

/** Orders names as people do, with M2 before M10, and alike on every machine. */
export function byName(a: string, b: string): number {
  const padded = (name: string): string => name.replace(/\d+/g, (digits) => digits.padStart(20, '0'));
  return ascending(padded(a), padded(b)) || ascending(a, b);
}

/** At most so many of the rows, from all over the list. Steps of the golden ratio fall in with no cycle. */
export function someOf(rows: ArrayLike<number>, most: number): number[] {
  if (rows.length <= most) return Array.from(rows);
  return Array.from({ length: most }, (_, i) => rows[spreadOver(rows.length, i)]);
}

export function spreadOver(length: number, turn: number): number {
  return Math.floor(((turn * 0.6180339887498949) % 1) * length);
}
