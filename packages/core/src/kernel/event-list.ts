/**
 * The future event list, and the clock that it drives.
 *
 * A model numbers everything that can be waiting for an instant (a server, a source, a repair), and each
 * number is a slot that holds at most one event. Guarantees:
 *
 * - Events fire in order of time, and those at one instant in order of slot.
 * - An event usually costs the same however many are waiting, and at worst the logarithm of that.
 *
 * The near future is cut into ticks, many to each event, which go round a wheel. An event whose tick is free
 * takes it, and is found again from one bit. The rest go to a heap: those that share a tick, those in the
 * current tick, and those beyond one turn. The length of a tick follows the pace of events, and affects nothing
 * but speed.
 */
import { addToHeap, heap, removeFromHeap, slots } from './event-heap.js';
import { ints, NONE, type Tenant } from './tables.js';

/** More would make shared ticks rarer, but the search for the next event longer. */
const TICKS_PER_EVENT = 10;
/** So one turn of the wheel lasts several times as long as the mean event waits. */
const TICKS_PER_SLOT = 48;
const LARGEST_WHEEL = 1 << 17;
/** Ticks are counted afresh before they outgrow a small integer. */
const LAST_TICK = 1 << 29;

// Fields that hold fractions start as one, so that they never change their representation.
export const clock = {
  now: NaN,
  /** The tick that holds `now`. The wheel holds only later ones. */
  tick: 0,
  /** The time of tick zero. */
  origin: NaN,
  ticksPerUnit: NaN,
  /** The events fired since the time `pacedAt`, when their pace was last measured. */
  fired: 0,
  pacedAt: NaN,
};

const wheel = {
  slot: ints(LARGEST_WHEEL),
  /** Its size is a power of two, so this finds a tick's place on it. */
  mask: 0,
};

/** A bit for each place on the wheel that holds a slot. */
const taken = { bits: ints(LARGEST_WHEEL >> 5) };

/** Gives the tenant an empty list with this many slots, sized for `expected` more to be added. */
export function createEvents(tenant: Tenant, count: number, expected = 0): void {
  const mask = -1 >>> Math.clz32(Math.min(Math.max(count + expected, 4) * TICKS_PER_SLOT, LARGEST_WHEEL - 1));
  tenant.use(clock, 0);
  addSlots(tenant, 0, count);
  tenant.use(wheel, mask + 1);
  tenant.use(taken, (mask + 1) >> 5);
  wheel.mask = mask;
  heap.earliest = Infinity;
  heap.size = clock.now = clock.ticksPerUnit = clock.fired = clock.pacedAt = 0;
  clearEvents();
}

/** Adds the empty slots from `first` up to `end`. */
export function addSlots(tenant: Tenant, first: number, end: number): void {
  tenant.use(slots, end);
  tenant.use(heap, end);
  slots.heapPosition.fill(NONE, first, end);
}

/** Empties the list, and sets the clock to zero. */
export function clearEvents(): void {
  taken.bits.fill(0, 0, (wheel.mask + 1) >> 5);
  while (heap.size > 0) removeFromHeap(heap.slot[heap.size - 1]);
  clock.pacedAt -= clock.now;
  clock.now = clock.origin = clock.tick = 0;
}

/** Gives an empty slot an event at a finite time, now or later. @inline */
export function schedule(slot: number, time: number): void {
  const tick = (time - clock.origin) * clock.ticksPerUnit;
  const ahead = tick - clock.tick;
  const place = tick & wheel.mask;
  const bits = taken.bits[place >> 5];
  slots.time[slot] = time;
  if (ahead >= 1 && ahead < wheel.mask - 32 && (bits & (1 << place)) === 0) {
    taken.bits[place >> 5] = bits | (1 << place);
    wheel.slot[place] = slot;
  } else {
    addToHeap(slot);
  }
}

/** Empties a slot, whether or not it holds an event. */
export function cancel(slot: number): void {
  const place = tickAt(slots.time[slot]) & wheel.mask;
  if (slots.heapPosition[slot] !== NONE) removeFromHeap(slot);
  else if (wheel.slot[place] === slot) taken.bits[place >> 5] &= ~(1 << place);
}

/** When the slot's latest event is, or was, due. */
export function timeOf(slot: number): number {
  return slots.time[slot];
}

/** Whether another event is due at the current instant. */
export function moreDue(): boolean {
  return heap.earliest === clock.now;
}

/**
 * Fires the earliest event at or before the finite time `until`: moves the clock to it, empties its slot, and
 * returns the slot. With no such event, it moves the clock to `until` and returns `NONE`.
 * @inline
 */
export function nextEvent(until: number): number {
  const tick = takenAfter(clock.tick, (clock.tick + 128) | 0);
  if (tick !== NONE) {
    const place = tick & wheel.mask;
    const slot = wheel.slot[place];
    const time = slots.time[slot];
    if (time < heap.earliest && time <= until) {
      taken.bits[place >> 5] ^= 1 << place;
      clock.tick = tick;
      clock.now = time;
      clock.fired++;
      return slot;
    }
  }
  return nextFromHeap(until) | 0;
}

function tickAt(time: number): number {
  return (time - clock.origin) * clock.ticksPerUnit;
}

/** The first taken tick after `tick`, or `NONE`. It reads 32 ticks at a time, until it has covered `last`. @inline */
function takenAfter(tick: number, last: number): number {
  const { bits } = taken;
  const { mask } = wheel;
  do {
    const first = (tick + 1) | 0;
    tick = (tick + 32) | 0;
    // Shifts count modulo 32.
    const window =
      (bits[(first & mask) >> 5] >>> first) | ((bits[((first + 32) & mask) >> 5] << 1) << ~first);
    if (window !== 0) return (tick - Math.clz32(window & -window)) | 0;
  } while (tick < last);
  return NONE;
}

function nextFromHeap(until: number): number {
  // The wheel's first event joins the heap if it could be the earliest, or at the same instant.
  const last = Math.min(tickAt(Math.min(heap.earliest, until)), clock.tick + wheel.mask) | 0;
  const first = takenAfter(clock.tick, last);
  if (first !== NONE && first <= last) {
    const slot = wheel.slot[first & wheel.mask];
    cancel(slot);
    addToHeap(slot);
  }

  const slot = heap.earliest <= until ? heap.slot[0] : NONE;
  clock.now = Math.min(heap.earliest, until);
  if (slot !== NONE) {
    removeFromHeap(slot);
    clock.fired++;
  }
  const tick = tickAt(clock.now);
  if (tick < LAST_TICK) clock.tick = tick | 0;
  if (!(tick < LAST_TICK) || clock.fired > (clock.ticksPerUnit > 0 ? wheel.mask >> 1 : 32)) pace();
  return slot;
}

/** Fits the length of a tick to the recent pace of events, and counts ticks from now. */
function pace(): void {
  const fitting = (TICKS_PER_EVENT * clock.fired) / (clock.now - clock.pacedAt);
  const change = fitting / clock.ticksPerUnit;
  clock.fired = 0;
  clock.pacedAt = clock.now;
  if (change > 0.8 && change < 1.25 && tickAt(clock.now) < LAST_TICK / 2) return;

  const waiting: number[] = [];
  const last = clock.tick + wheel.mask;
  for (let tick = takenAfter(clock.tick, last); tick !== NONE; tick = takenAfter(tick, last)) {
    waiting.push(wheel.slot[tick & wheel.mask]);
    cancel(waiting.at(-1)!);
  }
  if (fitting < Infinity) clock.ticksPerUnit = fitting;
  clock.origin = clock.now;
  clock.tick = 0;
  for (const slot of waiting) schedule(slot, slots.time[slot]);
}
