/** Follows the events of each job, activity by activity and in time order. */
import { least } from 'd3-array';
import { TRANSITIONS } from './lifecycle.js';
import { DUPLICATES } from './duplicates.js';
import type { Operations } from './operations.js';
import { Pairing } from './pairing.js';
import { unknownTimes, type Reading, type Records } from './records.js';

export function pairEvents(
  reading: Reading,
  records: Records,
  real: Uint8Array,
  duplicates: Uint8Array,
): Operations {
  const { reader, choices, notes } = reading;
  const { size, activity, row } = records;
  const [time, transition] = [records.timestamp!, records.transition!];
  const operations: Required<Operations> = {
    kept: new Uint8Array(size),
    start: unknownTimes(size),
    end: unknownTimes(size),
    outcome: new Uint8Array(size),
  };
  const pairing = new Pairing(reading, records, duplicates, operations);

  function release(event: number, at: number): void {
    records.released ??= unknownTimes(size);
    if (Number.isNaN(records.released[event])) records.released[event] = at;
  }

  function keepAsOrder(event: number): void {
    release(event, time[event]!);
    operations.kept[event] = 1;
  }

  for (const events of eventsByJob(records, real)) {
    events.sort(
      (a, b) =>
        activity[a]! - activity[b]! ||
        time[a]! - time[b]! ||
        turnOf(transition[a]!) - turnOf(transition[b]!) ||
        a - b,
    );
    // A job that has only been scheduled is still a job.
    const isWaiting = events.every((event) => transition[event] === TRANSITIONS.wait);
    // It was that job before it began too, or what is known at an instant would depend on what came later.
    const earliest = least(events, (event) => time[event]!) ?? events[0]!;
    if (!isWaiting && transition[earliest] === TRANSITIONS.wait)
      for (const event of events) release(event, time[earliest]!);
    let work: number[] = [];
    for (const event of events) {
      const kind = transition[event]!;
      if (kind >= TRANSITIONS.start && kind <= TRANSITIONS.abort) {
        if (Number.isNaN(time[event]))
          reader.refuse(
            row[event],
            choices.timestamp!.column,
            'the event has no time. Fill it in, or remove it.',
          );
        if (work.length > 0 && activity[work[0]!] !== activity[event]) {
          pairing.follow(work);
          work = [];
        }
        work.push(event);
      } else if (duplicates[event]) notes.tally(DUPLICATES, row[event]!);
      else if (kind === TRANSITIONS.release || (isWaiting && event === earliest)) keepAsOrder(event);
      else
        notes.tally(
          'Events that neither begin nor end work, such as schedule, assign and skip, were left out',
          row[event]!,
        );
    }
    pairing.follow(work);
  }
  return { ...operations, outcome: operations.outcome.some(Boolean) ? operations.outcome : undefined };
}

/** At one instant beginnings go first, so that work that takes no time is paired whatever the file's order. */
function turnOf(transition: number): number {
  return transition === TRANSITIONS.start || transition === TRANSITIONS.resume ? 0 : transition;
}

/** Each event links to the one before it in its job, so that the whole log is never sorted. */
function* eventsByJob({ job, names }: Records, real: Uint8Array): Generator<number[]> {
  const last = new Int32Array(names.job.length).fill(-1);
  const previous = new Int32Array(job.length);
  job.forEach((id, event) => {
    if (real[event]) [previous[event], last[id]] = [last[id]!, event];
  });
  for (const latest of last) {
    const events: number[] = [];
    for (let event = latest; event >= 0; event = previous[event]!) events.push(event);
    if (events.length > 0) yield events.reverse();
  }
}
