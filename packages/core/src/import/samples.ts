/** A file's column of durations, ready for `fit`. */
import * as v from 'valibot';
import { checkedCopy, faultOf, MOST_SAMPLES } from '../fitting/sample.js';
import { object, parse, text } from '../model/fields.js';
import { refuse } from '../model/input-error.js';
import { parseJson } from '../model/json.js';
import { count, listed, shown } from '../model/wording.js';
import { columnLetters, headerKey, isBlank } from './files/cells.js';
import { readOptionFields } from './files/options.js';
import { sheetsOf } from './files/read-sheets.js';
import type { ReadOptions } from './files/sheet.js';
import { openSource } from './files/source.js';
import { TableReader } from './files/table-reader.js';
import { sampleTable, type SampleTable } from './sample-table.js';

export interface ReadSamplesOptions extends ReadOptions {
  /** Its header, or else its letter. Default: the only numeric column. */
  column?: string;
  /** A second column, of how long unfinished work has lasted. */
  censored?: string;
  /** Of a workbook. Default: the first that has the column, or any numbers. */
  sheet?: string;
}

export interface Samples {
  samples: Float64Array;
  censored: Float64Array;
  /** What was read, where the file has such names. */
  sheet?: string;
  column?: string;
  /** Rows that were left out, as they hold other cells but no duration. */
  empty: number;
}

const name = v.optional(text);
const optionsSchema = object({ ...readOptionFields, column: name, censored: name, sheet: name });

/** Reads CSV, a workbook, a bare list of numbers or a JSON array. Bad input rejects with an `InputError`. */
export async function readSamples(file: File, optionsInput?: ReadSamplesOptions): Promise<Samples> {
  const options = parse('options', optionsSchema, optionsInput ?? {});
  const source = await openSource(file);
  if (/\.json$/i.test(file.name) || /^(\xEF\xBB\xBF)?\s*\[\s*[-\d\]]/.test(source.head)) {
    const list = await parseJson(source.subject, new Uint8Array(await file.arrayBuffer()));
    return { samples: checkedCopy('', list, source.subject), censored: new Float64Array(), empty: 0 };
  }
  const [sheets, columns]: string[][] = [[], []];
  for await (const sheet of sheetsOf(source, file.name, options)) {
    sheets.push(sheet.name);
    if (options.sheet !== undefined && headerKey(sheet.name) !== headerKey(options.sheet)) continue;
    const table = await sampleTable(sheet, options.column, options.decimal);
    const found =
      options.column === undefined ? table.numeric.length > 0 : indexOf(table, options.column) >= 0;
    if (found) return readColumns(new TableReader(source.subject, table, options), table, options);
    columns.push(...namesOf(table, table.numeric));
  }
  if (options.sheet !== undefined && !sheets.some((sheet) => headerKey(sheet) === headerKey(options.sheet!)))
    refuse(source.subject, '', `it has no sheet ${shown(options.sheet)}. Use one of ${listed(sheets)}.`);
  refuse(source.subject, '', noColumn(options.column, columns));
}

function noColumn(wanted: string | undefined, numeric: string[]): string {
  if (numeric.length === 0)
    return 'it has no column of numbers. Write each duration as a number, with no unit.';
  return `it has no column ${shown(wanted)}. The numeric ones are ${listed(numeric, 30)}.`;
}

function namesOf({ headers }: SampleTable, columns: number[]): string[] {
  return columns.map((column) => headers[column] || columnLetters(column));
}

function indexOf(table: SampleTable, wanted: string): number {
  const exact = table.headers.indexOf(wanted);
  if (exact >= 0) return exact;
  const near = table.headers.findIndex(
    (header) => headerKey(header) && headerKey(header) === headerKey(wanted),
  );
  return near >= 0 ? near : (table.numeric.find((column) => columnLetters(column) === wanted) ?? -1);
}

function columnsToRead(
  reader: TableReader,
  table: SampleTable,
  { column, censored }: ReadSamplesOptions,
): number[] {
  const stop = (message: string): never => reader.refuse(undefined, undefined, message);
  const open = censored === undefined ? [] : [indexOf(table, censored)];
  if (open[0] < 0) stop(noColumn(censored, namesOf(table, table.numeric)));
  const given = column === undefined ? table.numeric : [indexOf(table, column)];
  const choices = given.filter((index) => index !== open[0]);
  if (choices.length === 0) stop('the finished and the unfinished durations need a column each.');
  const hint = table.split ? ' If they are one column of decimal commas, give --decimal ,' : '';
  if (choices.length > 1)
    stop(
      `several columns are numeric: ${listed(namesOf(table, choices), 30)}. Choose one with --column.${hint}`,
    );
  return [choices[0], ...open];
}

async function readColumns(
  reader: TableReader,
  table: SampleTable,
  options: ReadSamplesOptions,
): Promise<Samples> {
  const indexes = columnsToRead(reader, table, options);
  const columns = indexes.map((index) => reader.numbers(index));
  const rowNumbers: number[] = [];
  const width = table.delimiter === ',' && table.recognised ? table.headers.length : Infinity;
  for await (const rows of table.rows) {
    for (const row of rows) {
      if (row.cells.length > width && !row.cells.slice(width).every(isBlank))
        reader.refuse(
          row.number,
          undefined,
          'it has more cells than the header. Put decimal commas in quotes.',
        );
      if (rowNumbers.push(row.number) > MOST_SAMPLES)
        reader.refuse(row.number, undefined, `the limit is ${count(MOST_SAMPLES)} rows.`);
      for (const column of columns) column.push(row);
    }
  }
  const cells = columns.map((column) => column.values());
  const [samples, censored = new Float64Array()] = cells.map((values, c) =>
    durationsIn(values, (i, message) => reader.refuse(rowNumbers[i], indexes[c], message)),
  );
  return {
    samples,
    censored,
    ...(table.delimiter === undefined && { sheet: table.name }),
    ...(table.headers[indexes[0]] && { column: table.headers[indexes[0]] }),
    empty: rowNumbers.filter((_, i) => cells.every((values) => Number.isNaN(values[i]))).length,
  };
}

/** The cells that are not empty. */
function durationsIn(cells: Float64Array, refuseAt: (index: number, message: string) => never): Float64Array {
  let [sum, last] = [0, -1];
  const durations = cells.filter((value, i) => {
    if (Number.isNaN(value)) return false;
    const fault = faultOf(value);
    if (fault) refuseAt(i, fault);
    [sum, last] = [sum + value, i];
    return true;
  });
  // Among a few small whole numbers, the last can be the sum of the rest by chance.
  if (durations.filter((value) => value > 0).length > 5 && Math.abs(sum / cells[last] - 2) < 1e-9)
    refuseAt(last, `${cells[last]} is the total of the values above it, and no sample. Remove the row.`);
  return durations;
}
