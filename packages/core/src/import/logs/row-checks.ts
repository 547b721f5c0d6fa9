/** What is checked in each row, apart from its names and times. */
import { shown } from '../../model/wording.js';
import { columnLetters, isBlank, textOf } from '../files/cells.js';
import type { Row } from '../files/sheet.js';
import { TRANSITIONS, transitionOf, type Transition } from './lifecycle.js';
import type { Reading } from './records.js';

/** Refuses a row whose cells have slipped, or in which two columns with one claim differ. */
export function rowCheck({ reader, choices, notes }: Reading): (row: Row) => void {
  const { headers, delimiter, xml } = reader.table;
  const contested = Object.entries(choices).filter(([, { rivals }]) => rivals.length > 0);
  const lastUsed = Math.max(...Object.values(choices).map(({ column }) => column));
  return ({ number, cells }) => {
    if (delimiter && cells.length > headers.length && !cells.slice(headers.length).every(isBlank)) {
      const mend = `Put quotes around any cell that holds ${shown(delimiter)}, with no space before them.`;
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

/** A row with neither a value nor a time is an order. */
export function transitionReader({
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
