import { count } from '../../model/wording.js';
import { DUPLICATES } from './duplicates.js';
import { OUTCOMES } from './event-log.js';
import { TRANSITIONS } from './lifecycle.js';
import { LOG_LIMITS } from './limits.js';
import type { Operations } from './operations.js';
import type { Reading, Records } from './records.js';

/** Pairs the beginnings and endings of one activity of one job. An ending takes the oldest beginning that fits. */
export class Pairing {
  private open: number[] = [];
  /** Duplicate beginnings. Two operations can begin alike, so one is used if an ending has no other. */
  private spare: number[] = [];
  private suspended: number[] = [];
  /** For each machine, its beginnings less its endings, over all the events. */
  private readonly surplus: Int32Array;

  constructor(
    private readonly reading: Reading,
    private readonly records: Records,
    private readonly duplicates: Uint8Array,
    private readonly operations: Required<Operations>,
  ) {
    this.surplus = new Int32Array(records.names.machine.length + 1);
  }

  /** `events` are in time order. */
  follow(events: readonly number[]): void {
    for (const event of events) this.surplus[this.slotOf(event)] = 0;
    for (const event of events)
      if (!this.duplicates[event]) this.addSurplus(event, this.begins(event) ? 1 : -1);
    for (const event of events) {
      if (this.begins(event)) this.begin(event);
      else this.end(event);
    }
    for (const event of this.spare) this.tally(DUPLICATES, event);
    [this.open, this.spare, this.suspended] = [[], [], []];
  }

  private begin(event: number): void {
    if (this.open.length + this.spare.length >= LOG_LIMITS.openStarts) {
      const fault = `more than ${count(LOG_LIMITS.openStarts)} starts of one activity of this job await a finish.`;
      const { reader, choices } = this.reading;
      reader.refuse(
        this.records.row[event],
        choices.job!.column,
        `${fault} Is this the right column for the job?`,
      );
    }
    if (this.duplicates[event]) return void this.spare.push(event);
    this.suspended.shift();
    this.open.push(event);
    this.keep(event, 'start');
  }

  private end(event: number): void {
    const { machine, product, transition, timestamp } = this.records;
    const { end, outcome } = this.operations;
    const kind = transition![event];
    const result =
      kind === TRANSITIONS.complete
        ? OUTCOMES.finished
        : kind === TRANSITIONS.suspend
          ? OUTCOMES.suspended
          : OUTCOMES.aborted;
    const begun = this.beginningOf(event);
    if (begun !== undefined) {
      this.keep(begun, 'start');
      end[begun] = timestamp![event]!;
      for (const column of [machine, product]) if (column[begun]! < 0) column[begun] = column[event]!;
      for (const column of [this.records.released, this.records.due]) {
        if (column && Number.isNaN(column[begun])) column[begun] = column[event]!;
      }
    } else if (this.duplicates[event]) return this.tally(DUPLICATES, event);

    // Work that is closed while suspended ended with its last stretch.
    const stretch = begun ?? this.suspended.shift();
    if (stretch === undefined) {
      if (result === OUTCOMES.finished) this.keep(event, 'end');
      else this.tally('Suspensions and aborts of work that had not started were left out', event);
      return;
    }
    outcome[stretch] = result;
    if (result === OUTCOMES.suspended) this.suspended.push(stretch);
    if (result === OUTCOMES.aborted) this.tally('Aborted work was taken to end at its abort', event);
    else if (result === OUTCOMES.suspended) this.tally('Suspended work was split at each pause', event);
    else if (begun === undefined)
      this.tally('Work that was completed while suspended was taken to end at its pause', event);
  }

  private beginningOf(ending: number): number | undefined {
    const { machine, timestamp } = this.records;
    const isEarlier = (event: number): boolean => timestamp![event]! < timestamp![ending]!;
    const isHere = (event: number): boolean => machine[event] === machine[ending];
    if (this.duplicates[ending]) return takeFirst(this.open, (event) => isHere(event) && isEarlier(event));
    // A machine that is short of beginnings needs one of this very instant for a later ending.
    const isShort = this.surplus[this.slotOf(ending)]! < 0;
    const own = takeFirst(this.open, (event) => isHere(event) && (isEarlier(event) || !isShort));
    if (own !== undefined) return own;
    this.addSurplus(ending, 1);
    const spare = takeFirst(this.spare, isHere);
    if (spare !== undefined) return spare;
    // Another machine gives up a beginning only if it has no ending of its own for it.
    const other = takeFirst(this.open, (event) => !isHere(event) && this.surplus[this.slotOf(event)]! > 0);
    if (other === undefined) return undefined;
    this.addSurplus(other, -1);
    if (machine[other]! >= 0 && machine[ending]! >= 0) {
      this.tally('Work that ended on another machine was given to the one where it started', ending);
    }
    return other;
  }

  private begins(event: number): boolean {
    const transition = this.records.transition![event];
    return transition === TRANSITIONS.start || transition === TRANSITIONS.resume;
  }

  private keep(event: number, as: 'start' | 'end'): void {
    this.operations.kept[event] = 1;
    this.operations[as][event] = this.records.timestamp![event]!;
  }

  /** The first slot is for no machine. */
  private slotOf(event: number): number {
    return this.records.machine[event]! + 1;
  }

  private addSurplus(event: number, change: number): void {
    this.surplus[this.slotOf(event)]! += change;
  }

  private tally(kind: string, event: number): void {
    this.reading.notes.tally(kind, this.records.row[event]!);
  }
}

function takeFirst(events: number[], fits: (event: number) => boolean): number | undefined {
  const at = events.findIndex(fits);
  return at < 0 ? undefined : events.splice(at, 1)[0];
}
