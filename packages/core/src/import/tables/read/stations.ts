/** Gives lines the stations and allocation that the Line stations table spells out row by row. */
import { pairs } from 'd3-array';
import { listed, shown } from '../../../model/wording.js';
import { lineStations } from '../layout/lines.js';
import { valueAt, type Tree } from '../layout/table.js';
import type { Draft } from './draft.js';
import { refuseEntry, type Entry } from './sheet-reader.js';

interface DraftLine {
  id: string;
  stations?: unknown[];
  robots: number;
  allocation?: Tree;
  products?: { processes?: { id: string }[] }[];
}

/** Neighbouring stations that have one process, or one robot. */
interface Run {
  name: unknown;
  first: Entry;
  stations: number;
}

/** Call it once the lines and their processes are read. */
export function addStations(draft: Draft, entries: Entry[]): void {
  const lines = (valueAt(draft.root, ['model', 'lines']) ?? []) as DraftLine[];
  const isForAll = entries.every(({ values }) => values.Line === undefined);
  const rowsOf = ({ id }: DraftLine): Entry[] =>
    entries.filter(({ values }) => isForAll || values.Line === id);
  for (const line of lines) {
    const rows = rowsOf(line);
    if (rows.length === 0) continue;
    if (line.stations) refuseGivenTwice(rows[0], 'Machines', line, 'Stations');
    requireRisingNumbers(rows);
    if (rows.some(({ values }) => (values.Process ?? values.Robot) !== undefined)) allocate(line, rows);
  }
  draft.add(lineStations, entries);
}

function refuseGivenTwice(row: Entry, column: string, { id }: DraftLine, other: string): never {
  refuseEntry(
    row,
    column,
    `the Lines table also gives the ${other} of ${shown(id)}. Leave one of them blank.`,
  );
}

function requireRisingNumbers(rows: Entry[]): void {
  // As in 2, 2.0 or S2. Names with no number are in any order.
  const numberOf = ({ values: { Station } }: Entry): number =>
    Number(Station) || Number(/\d+$/.exec(String(Station))?.[0]);
  for (const [before, row] of pairs(rows))
    if (numberOf(row) <= numberOf(before))
      refuseEntry(
        row,
        'Station',
        `${shown(row.values.Station)} follows ${shown(before.values.Station)}. List each station once, in order along the line.`,
      );
}

function allocate(line: DraftLine, rows: Entry[]): void {
  if (line.allocation) refuseGivenTwice(rows[0], 'Process', line, 'Process stations or Robot stations');
  const [processes, robots] = [runsIn(rows, 'Process'), runsIn(rows, 'Robot')];
  const ids = line.products?.[0].processes?.map(({ id }) => id) ?? [];
  const stray =
    processes.find(({ name }, p) => name !== ids[p]) ?? (processes.length < ids.length && processes.at(-1));
  if (stray && ids.length > 0)
    refuseEntry(
      stray.first,
      'Process',
      `the stations of ${shown(line.id)} must do ${listed(ids)}, in that order.`,
    );
  if (robots.length !== line.robots)
    refuseEntry(
      robots.at(-1)!.first,
      'Robot',
      `these rows name ${robots.length}, but the Lines table gives ${shown(line.id)} ${line.robots} robots. Make them agree.`,
    );
  const lengths = (runs: Run[]): number[] => runs.map(({ stations }) => stations);
  line.allocation = { processes: lengths(processes), robots: lengths(robots) };
}

/** A blank repeats the row above, as merged cells leave it. */
function runsIn(rows: Entry[], column: string): Run[] {
  const runs: Run[] = [];
  for (const row of rows) {
    const last = runs.at(-1);
    const name = row.values[column] ?? last?.name;
    if (name === undefined)
      refuseEntry(row, column, 'a value is needed here. Give both Process and Robot, or neither.');
    const earlier = runs.find((run) => run.name === name);
    if (!earlier) runs.push({ name, first: row, stations: 1 });
    else if (earlier === last) last.stations++;
    else
      refuseEntry(
        row,
        column,
        `${shown(name)} is also in row ${earlier.first.row}, and its stations must be neighbours.`,
      );
  }
  return runs;
}
