/** A binary heap of event slots, earliest first and then lowest first, from which any slot can be removed. */
import { floats, ints, NONE } from './tables.js';

export const slots = {
  /** When the slot's latest event is, or was, due. */
  time: floats(),
  heapPosition: ints(),
};

export const heap = {
  slot: ints(),
  size: 0,
  /** The time of the first slot; Infinity when there is none. */
  earliest: Infinity,
};

export function addToHeap(slot: number): void {
  settle(slot, heap.size++);
}

export function removeFromHeap(slot: number): void {
  const position = slots.heapPosition[slot];
  const last = heap.slot[--heap.size];
  slots.heapPosition[slot] = NONE;
  if (last !== slot) settle(last, position);
  else if (heap.size === 0) heap.earliest = Infinity;
}

/** Puts the slot in the hole at `position`, after moving the hole up or down to where it belongs. */
function settle(slot: number, position: number): void {
  while (position > 0 && before(slot, heap.slot[(position - 1) >> 1])) {
    put(heap.slot[(position - 1) >> 1], position);
    position = (position - 1) >> 1;
  }
  for (let child = 2 * position + 1; child < heap.size; child = 2 * position + 1) {
    if (child + 1 < heap.size) child += +before(heap.slot[child + 1], heap.slot[child]);
    if (!before(heap.slot[child], slot)) break;
    put(heap.slot[child], position);
    position = child;
  }
  put(slot, position);
  heap.earliest = slots.time[heap.slot[0]];
}

function before(slot: number, other: number): boolean {
  const { time } = slots;
  return time[slot] === time[other] ? slot < other : time[slot] < time[other];
}

function put(slot: number, position: number): void {
  heap.slot[position] = slot;
  slots.heapPosition[slot] = position;
}
