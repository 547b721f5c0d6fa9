import type { TwinEvent } from '@shoptwin/core';
import { toInstant } from '@shoptwin/core/model/time.js';
import { frameText } from '../stream/frame-text.js';
import type { Journal } from './journal.js';
import { twinAt } from './restore.js';

/**
 * The shop between two instants, as frames: its model and state at `from`, and then its events in order of arrival.
 * It holds one page of batches at a time, and ends at what was stored when it began.
 */
export function* history(journal: Journal, from: number, to: number): Generator<string> {
  const { store, n: last } = journal;
  let base = store.snapshotBy(from);
  /** Until the first frame. */
  let twin: ReturnType<typeof twinAt> | undefined = twinAt(base);
  let { n } = base;

  function opening(next: readonly TwinEvent[]): string {
    const { state, now } = twin!;
    // A shop that has no time yet would have today's, and find all its events late.
    const first = next.reduce((least, { at }) => Math.min(least, Date.parse(at)), Infinity);
    const at = now === -Infinity && next.length > 0 ? toInstant(first) : state.at;
    twin = undefined;
    return frameText(journal.cursorOf(n), '[]', {
      model: base.model,
      state: JSON.stringify({ ...state, at }),
    });
  }

  for (const batch of store.batchesAfter(n)) {
    if (batch.n > last || (batch.at ?? -Infinity) > to) break;
    if (batch.n !== n + 1) throw new Error('The history passed its retention while it was being read.');
    let events = (JSON.parse(batch.events) as TwinEvent[]).filter(({ at }) => Date.parse(at) <= to);
    const start = batch.events === '[]' ? store.startAt(batch.n) : undefined;
    if (start) {
      if (twin && twin.now !== -Infinity && (batch.at ?? Infinity) > from) yield opening([]);
      [base, twin] = [start, twinAt(start)];
    }
    if (twin) {
      const later = events.findIndex(({ at }) => Date.parse(at) > from);
      twin.push(later < 0 ? events : events.slice(0, later));
      events = later < 0 ? [] : events.slice(later);
      if (later >= 0) yield opening(events);
    }
    n = batch.n;
    if (events.length > 0) yield frameText(journal.cursorOf(n), JSON.stringify(events));
  }
  if (twin) yield opening([]);
}
