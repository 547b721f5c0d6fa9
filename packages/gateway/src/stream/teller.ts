/**
 * Finds what clients may be told of the twin's latest events. A client began from a state, so it lacks the twin's
 * memory, and could take the same events differently. What the twin ignored is therefore left out, and the rest is
 * tried on a twin that knows nothing but the last state.
 */
import { Twin, type State, type TwinEvent } from '@shoptwin/core';
import type { Fault } from '@shoptwin/core/twin/fault.js';

export interface Telling {
  events: TwinEvent[];
  /** They leave a client exact if the last state that it was sent is no later than this, in milliseconds. */
  exactUntil: number;
}

/** Working times that are summed in another order differ in their last digits. */
function isAlike(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a === 'number' && typeof b === 'number') return Math.abs(a - b) <= 1e-9 * (1 + Math.abs(a));
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return false;
  const [one, other] = [a, b] as Record<string, unknown>[];
  return Object.keys({ ...one, ...other }).every((key) => isAlike(one[key], other[key]));
}

export class Teller {
  /** The twin's, when it last told. */
  state: State;
  private events: TwinEvent[] = [];
  private hasFaults = false;

  constructor(private readonly twin: Twin) {
    this.state = twin.state;
  }

  /** Call it after each push. */
  note(events: readonly TwinEvent[], faults: readonly Fault[]): void {
    const ignored = new Set(faults.flatMap(({ kind, event }) => (kind === 'contradictory' ? [] : [event])));
    for (const event of events) if (!ignored.has(event)) this.events.push(event);
    this.hasFaults ||= faults.length > 0;
  }

  tell(): Telling {
    const { twin, events, hasFaults, state: before } = this;
    const { state } = twin;
    [this.state, this.events, this.hasFaults] = [state, [], false];
    const newcomer = new Twin(twin.model, before);
    newcomer.push(events);
    // An event that was ignored may still have moved the clock.
    if (newcomer.now < twin.now) {
      events.push({ type: 'tick', at: state.at });
      newcomer.push(events.at(-1)!);
    }
    if (isAlike(newcomer.state, state)) return { events, exactUntil: Infinity };
    // Sound events that are older than the last state are late only to those whose own state is as new.
    const oldest = events.reduce((least, { at }) => Math.min(least, Date.parse(at)), Infinity);
    return { events, exactUntil: !hasFaults && oldest < Date.parse(before.at) ? oldest : -Infinity };
  }
}
