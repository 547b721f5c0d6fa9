/** Finds the log in a file, and its columns. */
import { InputError, refuse } from '../../model/input-error.js';
import { listed, shown, suggestion } from '../../model/wording.js';
import { headerKey } from '../files/cells.js';
import { findHeader } from '../files/header.js';
import { peek, prepend } from '../files/peek.js';
import { sheetsOf } from '../files/read-sheets.js';
import type { Row, Table } from '../files/sheet.js';
import type { Source } from '../files/source.js';
import { TableReader } from '../files/table-reader.js';
import { candidatesOf } from './candidates.js';
import { chooseColumns } from './choose-columns.js';
import { meaningOf } from './column-names.js';
import { ROLES } from './event-log.js';
import { whatIsMissing } from './layout.js';
import { LOG_LIMITS } from './limits.js';
import { Notes } from './notes.js';
import type { LogOptions } from './options.js';
import type { Reading } from './records.js';

export interface FoundLog extends Reading {
  rows: AsyncIterable<Row[]>;
}

export async function logIn(subject: string, table: Table, options: LogOptions): Promise<FoundLog> {
  const { sampleRows } = LOG_LIMITS;
  const [batches, rest] = await peek(
    table.rows,
    (taken) => taken.reduce((sum, rows) => sum + rows.length, 0) >= sampleRows,
  );
  const first = batches.flat();
  const reader = new TableReader(subject, table, options);
  if (table.headers.length === 0) reader.refuse(undefined, undefined, 'it is empty.');
  const choices = chooseColumns(
    reader,
    candidatesOf(table.headers, first.slice(0, sampleRows)),
    options.columns ?? {},
  );
  const missing = whatIsMissing(choices, table.headers);
  if (missing) reader.refuse(table.xml ? undefined : table.headerRow, undefined, missing);
  const notes = new Notes(table);
  for (const role of ROLES.filter((role) => options.columns?.[role] && !choices[role])) {
    notes.say(`The column named for ${role} was not used, as other columns give the times.`);
  }
  for (const { number } of table.titles) notes.tally('Titles above the header were left out', number);
  return { reader, choices, notes, rows: prepend(first, rest) };
}

/** The log in a text file, or in the one sheet of a workbook that holds one. */
export async function logInSheets(source: Source, options: LogOptions): Promise<FoundLog> {
  const names: string[] = [];
  const logs: FoundLog[] = [];
  const failures: { error: InputError; likeness: number }[] = [];
  const likeness = headerLikeness(options);
  for await (const sheet of sheetsOf(source, '', options)) {
    names.push(sheet.name);
    if (!sheet.delimiter && options.sheet !== undefined && headerKey(sheet.name) !== headerKey(options.sheet))
      continue;
    let headers: string[] = [];
    try {
      const table = await findHeader(sheet, likeness);
      headers = table.headers;
      logs.push(await logIn(source.subject, table, options));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failures.push({ error, likeness: likeness(headers) });
    }
  }
  const [log, another] = logs;
  if (another) {
    const holders = listed(logs.map(({ reader }) => reader.table.name));
    refuse(source.subject, '', `the sheets ${holders} each hold a log. Choose one with --sheet.`);
  }
  if (!log) {
    if (failures.length > 0) throw failures.sort((a, b) => b.likeness - a.likeness)[0]!.error;
    refuse(
      source.subject,
      '',
      `it has no sheet ${shown(options.sheet ?? 'of cells')}. ${suggestion(options.sheet, names)}`,
    );
  }
  const others = names.filter((name) => name !== log.reader.table.name);
  if (others.length > 0)
    log.notes.say(`The sheet ${shown(log.reader.table.name)} was read, and not ${listed(others)}.`);
  return log;
}

/** How many roles a row names. A row of data may hold a word such as "start", so one alone counts for nothing. */
function headerLikeness({ columns = {} }: LogOptions): (texts: string[]) => number {
  const given = new Map(Object.entries(columns).map(([role, header = '']) => [headerKey(header), role]));
  return (texts) => {
    const roles = texts.filter(Boolean).map((text) => given.get(headerKey(text)) ?? meaningOf(text)?.role);
    const named = new Set(roles.filter(Boolean)).size;
    return named > 1 ? named : 0;
  };
}
