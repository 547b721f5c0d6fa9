/** Finds rows that repeat an earlier one in every column, without keeping their text. */
import { textOf } from '../files/cells.js';
import type { Cell } from '../files/sheet.js';
import type { Records } from './records.js';

export const DUPLICATES = 'Exact duplicates were left out';

function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

export function hashOfCells(cells: readonly Cell[], skipped: readonly boolean[]): number {
  let hash = 0;
  for (let column = 0; column < cells.length; column++) {
    const text = skipped[column] ? '' : textOf(cells[column]);
    if (text !== '') hash = mix(hash, ~column);
    for (let i = 0; i < text.length; i++) hash = mix(hash, text.charCodeAt(i));
  }
  return hash;
}

/** 1 for each record that repeats an earlier one. */
export function findDuplicates(records: Records): Uint8Array {
  const { size, job, product, activity, machine, unused, transition, start, end, timestamp, released, due } =
    records;
  const columns = [
    job,
    product,
    activity,
    machine,
    unused,
    transition,
    start,
    end,
    timestamp,
    released,
    due,
  ].filter((column) => column !== undefined);
  const hashes = new Int32Array(size);
  for (const column of [job, activity, machine, unused, start, end, timestamp]) {
    if (column) mixInto(hashes, new Int32Array(column.buffer, column.byteOffset, column.byteLength / 4));
  }
  const same = (a: number, b: number): boolean =>
    hashes[a] === hashes[b] && columns.every((column) => Object.is(column[a], column[b]));
  // An open-addressed table, as a Set of ten million keys takes gigabytes.
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(1.5 * size + 1))).fill(-1);
  const mask = slots.length - 1;
  const duplicates = new Uint8Array(size);
  for (let i = 0; i < size; i++) {
    let slot = hashes[i]! & mask;
    while (slots[slot]! >= 0 && !same(slots[slot]!, i)) slot = (slot + 1) & mask;
    if (slots[slot]! >= 0) duplicates[i] = 1;
    else slots[slot] = i;
  }
  return duplicates;
}

/** `words` has one word for each hash, or the two of a time. */
function mixInto(hashes: Int32Array, words: Int32Array): void {
  const shift = words.length > hashes.length ? 1 : 0;
  for (let word = 0; word < words.length; word++)
    hashes[word >> shift] = mix(hashes[word >> shift]!, words[word]!);
}
