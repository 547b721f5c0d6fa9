/** Turns records into operations, by marking each record that leads one and giving it both its times. */
import { MILLISECONDS, toInstant } from '../../model/time.js';
import { headerKey } from '../files/cells.js';
import { DUPLICATES, findDuplicates } from './duplicates.js';
import { pairEvents } from './pair-events.js';
import { unknownTimes, type Reading, type Records } from './records.js';

const { min: MINUTE, h: HOUR } = MILLISECONDS;
const DUMMY = /^(artificial|dummy|case|process|trace)?(start|end|开始|结束|ende)(event)?$/;

/** Each has a place for every record. */
export interface Operations {
  /** 1 for a record that gives a row of the log. */
  kept: Uint8Array;
  start: Float64Array;
  end: Float64Array;
  outcome?: Uint8Array;
}

export function operationsOf(reading: Reading, records: Records): Operations {
  const { reader, choices, notes } = reading;
  const real = withoutDummies(reading, records);
  const duplicates = findDuplicates(records);
  const operations = records.timestamp
    ? pairEvents(reading, records, real, duplicates)
    : fromIntervals(reading, records, real, duplicates);
  const { kept, start, end } = operations;
  const hasStarts = start.some((time) => !Number.isNaN(time));
  if (!hasStarts && kept.includes(1))
    notes.say('The log gives no starts, so each time was taken as a finish.');
  records.row.forEach((row, i) => {
    if (!kept[i]) return;
    const [began, ended] = [!Number.isNaN(start[i]), !Number.isNaN(end[i])];
    if (!began && !ended) return notes.tally('Rows with no start and no end were taken as orders', row);
    if (records.activity[i]! < 0) {
      const { column } = choices.activity ?? choices.machine!;
      reader.refuse(row, column, 'the row has a time but names no activity. Fill it in, or remove the row.');
    }
    if (!ended) notes.tally('Starts with no finish were taken as open work', row);
    if (!began && hasStarts) notes.tally('Finishes with no start were kept', row);
  });
  return operations;
}

/** 0 for the Start and End that process-mining tools add to each case: they take no time and no real machine. */
function withoutDummies(
  { notes }: Reading,
  { names, activity, machine, start, end, row }: Records,
): Uint8Array {
  const isDummy = (name: string): boolean => name === '▶' || name === '■' || DUMMY.test(headerKey(name));
  const [dummySteps, dummyMachines] = [names.activity.map(isDummy), names.machine.map(isDummy)];
  return new Uint8Array(row.length).map((_, i) => {
    const takesTime = start && end && end[i]! > start[i]!;
    if (!dummySteps[activity[i]!] || takesTime || (machine[i]! >= 0 && !dummyMachines[machine[i]!])) return 1;
    notes.tally('Dummy Start and End events were left out', row[i]!);
    return 0;
  });
}

function fromIntervals(
  reading: Reading,
  records: Records,
  kept: Uint8Array,
  duplicates: Uint8Array,
): Operations {
  const [start, end] = [records.start ?? unknownTimes(records.size), records.end!];
  records.row.forEach((row, i) => {
    if (kept[i] && duplicates[i]) {
      kept[i] = 0;
      reading.notes.tally(DUPLICATES, row);
    }
    if (kept[i] && end[i]! < start[i]!) end[i] = laterEnd(reading, records, i);
  });
  return { kept, start, end };
}

/** An end may only seem to come first: past midnight in a row with one date, or when the clocks go back. */
function laterEnd({ reader, choices, notes }: Reading, records: Records, i: number): number {
  const [start, end, row] = [records.start![i]!, records.end![i]!, records.row[i]!];
  const { zone } = reader;
  if (choices.end!.clock && choices.end!.column === choices.start!.column) {
    notes.tally('Ends at an earlier time of day than their start were taken as the next day', row);
    return Math.round(zone.instantOf(1, zone.wallTimeOf(end) / MINUTE));
  }
  if (end + HOUR >= start && zone.wallTimeOf(end + HOUR) === zone.wallTimeOf(end)) {
    notes.tally('Ends in the hour that the clocks repeat were taken as its second turn', row);
    return end + HOUR;
  }
  const spell = (time: number): string | number =>
    records.timeUnit
      ? time / MILLISECONDS[records.timeUnit]
      : toInstant(zone.wallTimeOf(time)).slice(0, 19).replace('T', ' ');
  return reader.refuse(
    row,
    choices.end!.column,
    `the end, ${spell(end)}, is before the start, ${spell(start)}. Mend or remove the row.`,
  );
}
