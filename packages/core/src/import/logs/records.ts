/** A table's rows as columns of numbers, before any are paired or compared. */
import { shown } from '../../model/wording.js';
import { columnLetters, isBlank, textOf } from '../files/cells.js';
import { Growing } from '../files/growing.js';
import type { Row } from '../files/sheet.js';
import type { TableReader } from '../files/table-reader.js';
import type { Choices } from './choose-columns.js';
import { hashOfCells } from './duplicates.js';
import type { EventLog } from './event-log.js';
import { TRANSITIONS, transitionOf, type Transition } from './lifecycle.js';
import { NameColumn } from './names.js';
import type { Notes } from './notes.js';
import type { LogOptions } from './options.js';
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
  return {
    size: numbers.length,
    row: numbers.values(),
    unused: unused.values(),
    job: job.ids.values(),
    product: product.ids.values(),
    activity: activity.ids.values(),
    machine: machine.ids.values(),
    names: { job: job.names, product: product.names, activity: activity.names, machine: machine.names },
    transition: choices.timestamp && transitions.values(),
    ...times.finish(numbers.values()),
  };
}

/** Refuses a row whose cells have slipped, or in which two columns with one claim differ. */
function rowCheck({ reader, choices, notes }: Reading): (row: Row) => void {
  const { headers, delimiter, xml } = reader.table;
  const contested = Object.entries(choices).filter(([, { rivals }]) => rivals.length > 0);
  const lastUsed = Math.max(...Object.values(choices).map(({ column }) => column));
  return ({ number, cells }) => {
    if (delimiter && cells.length > headers.length && !cells.slice(headers.length).every(isBlank)) {
      const mend = `Put quotes around any cell that holds ${shown(delimiter)}.`;
      reader.refuse(
        number,
        undefined,
        `the row has ${cells.length} cells, and the header ${headers.length}. ${mend}`,
      );
    }
    if (delimiter && cells.length <= lastUsed)
      notes.tally('Cells missing from the end of a row were taken as empty', number);
    for (const [role, { column, header, rivals }] of contested) {
      const rival = rivals.find((other) => textOf(cells[other.column]) !== textOf(cells[column]));
      if (!rival) continue;
      const [one, other] =
        header === rival.header && !xml ? [column, rival.column].map(columnLetters) : [header, rival.header];
      const flags = [one, other].map(
        (name) => `--column ${/\s/.test(name!) ? `"${role}=${name}"` : `${role}=${name}`}`,
      );
      const fault = `the columns ${shown(one)} and ${shown(other)} could each be the ${role}, and they differ.`;
      reader.refuse(number, undefined, `${fault} Choose with ${flags.join(' or ')}.`);
    }
  };
}

function transitionReader({
  reader,
  choices: { lifecycle, timestamp },
  notes,
}: Reading): (row: Row) => Transition {
  const known = new Map<string, Transition>();
  return (row) => {
    const text = lifecycle ? reader.text(row, lifecycle.column) : '';
    if (text === '') {
      if (isBlank(row.cells[timestamp!.column])) return TRANSITIONS.release;
      if (lifecycle) notes.tally('Events with no lifecycle value were taken as finishes', row.number);
      return TRANSITIONS.complete;
    }
    const transition = known.get(text) ?? transitionOf(text);
    if (transition === undefined) {
      const mend =
        'Use start, complete, suspend, resume, abort, schedule or skip, or choose another column with --column lifecycle=Header.';
      return reader.refuse(
        row.number,
        lifecycle!.column,
        `${shown(text)} is not a known lifecycle value. ${mend}`,
      );
    }
    known.set(text, transition);
    return transition;
  };
}
