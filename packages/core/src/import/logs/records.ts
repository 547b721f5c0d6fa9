/** A table's rows as columns of numbers, before any are paired or compared. */
import { Growing } from '../files/growing.js';
import type { Row } from '../files/sheet.js';
import type { TableReader } from '../files/table-reader.js';
import type { Choices } from './choose-columns.js';
import { hashOfCells } from './duplicates.js';
import type { EventLog } from './event-log.js';
import { NameColumn } from './names.js';
import type { Notes } from './notes.js';
import type { LogOptions } from './options.js';
import { rowCheck, transitionReader } from './row-checks.js';
import { strayRowTest } from './stray-rows.js';
import { TimeColumns, type Times } from './times.js';

export interface Records
  extends Times, Pick<EventLog, 'size' | 'job' | 'product' | 'activity' | 'machine' | 'names'> {
  /** Each one's number in the file. */
  row: Int32Array;
  /** A hash of the cells that no role uses. */
  unused: Int32Array;
  /** Only beside a timestamp. */
  transition?: Uint8Array;
}

/** A log's table, and what is known about it. */
export interface Reading {
  reader: TableReader;
  choices: Choices;
  notes: Notes;
}

export function unknownTimes(size: number): Float64Array {
  return new Float64Array(size).fill(NaN);
}

export async function readRecords(
  reading: Reading,
  batches: AsyncIterable<Row[]>,
  options: LogOptions,
): Promise<Records> {
  const { reader, choices, notes } = reading;
  const namesOf = (role: keyof EventLog['names']): NameColumn =>
    new NameColumn(reader, notes, choices[role]?.column);
  const [job, product, machine] = [namesOf('job'), namesOf('product'), namesOf('machine')];
  const activity = choices.activity ? namesOf('activity') : machine;
  const times = new TimeColumns(reader, notes, choices, options.timeUnit);
  const [numbers, unused, transitions] = [
    new Growing(Int32Array),
    new Growing(Int32Array),
    new Growing(Uint8Array),
  ];
  const used = reader.table.headers.map((_, at) =>
    Object.values(choices).some(({ column, clock }) => at === column || at === clock?.column),
  );
  const strayNote = strayRowTest(reader.table, choices);
  const check = rowCheck(reading);
  const transitionIn = transitionReader(reading);

  function add(row: Row): void {
    const note = strayNote(row);
    if (note) return notes.tally(note, row.number);
    check(row);
    if (job.push(row) < 0)
      reader.refuse(row.number, choices.job!.column, 'the row names no job. Fill it in, or remove the row.');
    product.push(row);
    machine.push(row);
    if (activity !== machine) activity.push(row);
    times.push(row);
    if (choices.timestamp) transitions.push(transitionIn(row));
    numbers.push(row.number);
    unused.push(hashOfCells(row.cells, used));
  }

  for await (const rows of batches) rows.forEach(add);
  const machineNames = machine.finalNames();
  const activityNames = activity === machine ? machineNames : activity.finalNames();
  return {
    size: numbers.length,
    row: numbers.values(),
    unused: unused.values(),
    job: job.ids.values(),
    product: product.ids.values(),
    activity: activity.ids.values(),
    machine: machine.ids.values(),
    names: {
      job: job.finalNames(),
      product: product.finalNames(),
      activity: activityNames,
      machine: machineNames,
    },
    transition: choices.timestamp && transitions.values(),
    ...times.finish(numbers.values()),
  };
}
