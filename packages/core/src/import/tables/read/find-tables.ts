/** Opens the files, and tells which table each of their sheets is. */
import { refuse } from '../../../model/input-error.js';
import { shown } from '../../../model/wording.js';
import { findHeader } from '../../files/header.js';
import { allRows, readSheets } from '../../files/read-sheets.js';
import type { Sheet } from '../../files/sheet.js';
import { HELP, WORKSHOP_TABLES } from '../layout/index.js';
import { lines, lineStations, processes } from '../layout/lines.js';
import { machines } from '../layout/machines.js';
import { routings } from '../layout/products.js';
import type { Table } from '../layout/table.js';
import type { TableOptions } from '../options.js';
import { sqliteModeOf } from '../sqlite/header.js';
import { contentOf } from '../write/content.js';
import { headerIn, indexOfColumn } from './fields.js';
import { columnNames, ownTableNames, tableNamed } from './names.js';
import { SUBJECT, type Found } from './sheet-reader.js';

interface Labelled {
  sheet: Sheet;
  label: string;
}

/** A line's table that may go by the name of a shop's, and the column that only the line's has. */
interface Namesake {
  table: Table;
  mark: string;
}

const NAMESAKES = new Map<Table | undefined, Namesake>([
  [machines, { table: lineStations, mark: 'Machines' }],
  [routings, { table: processes, mark: 'Swap' }],
]);

export async function findTables(
  files: readonly File[],
  options: TableOptions,
  notes: string[],
): Promise<Map<Table, Found>> {
  const sheets: Labelled[] = [];
  for (const file of files) {
    if (file.size === 0) notes.push(`The file ${shown(file.name)} is empty.`);
    sheets.push(...(await sheetsIn(file, options)));
  }
  dropSharedPrefix(sheets);
  const isOwnName = ({ sheet }: Labelled): boolean => ownTableNames.find(sheet.name) !== undefined;
  const hasLines = sheets.some(({ sheet }) => tableNamed(sheet.name) === lines);
  const found = new Map<Table, Found>();
  const exact = new Set<Table>();
  const others: Labelled[] = [];
  const unread: string[] = [];
  for (const one of sheets.toSorted((a, b) => +isOwnName(b) - +isOwnName(a))) {
    const named = tableNamed(one.sheet.name);
    const namesake = hasLines ? NAMESAKES.get(named) : undefined;
    // A job shop's own sheet may well be called Processes or Vehicles.
    const isSpare = (table: Table): boolean =>
      !isOwnName(one) && (exact.has(table) || (!hasLines && WORKSHOP_TABLES.includes(table)));
    if (!named || (isSpare(named) && !namesake)) {
      others.push(one);
      continue;
    }
    const read = await headed(one, named, namesake);
    const { table } = read;
    if (isSpare(table)) {
      unread.push(one.label);
      continue;
    }
    if (found.has(table))
      refuse(
        SUBJECT,
        one.label,
        `it and ${found.get(table)!.label} are both ${table.name}. Join them, or rename one.`,
      );
    if (isOwnName(one) && table === named) exact.add(table);
    found.set(table, read);
  }

  const lacksRoutings = !found.has(routings);
  for (const other of others) {
    if (contentOf(other.sheet.name) === 'result') continue;
    const meant = ownTableNames.misspelt(other.sheet.name);
    if (meant && !found.has(meant))
      refuse(SUBJECT, other.label, `this table is not known. Did you mean ${shown(meant.name)}?`);
    const candidate = lacksRoutings ? await headed(other, routings) : undefined;
    if (candidate && holdsRoutings(candidate)) {
      if (found.has(routings))
        refuse(
          SUBJECT,
          other.label,
          `it or ${found.get(routings)!.label} may be the routings. Name one "Routings".`,
        );
      found.set(routings, candidate);
      notes.push(`Took ${other.label} for the routings.`);
    } else if (other.sheet.name !== HELP) unread.push(other.label);
  }
  if (unread.length > 0) notes.push(`Did not read what is no table of the model: ${unread.join(', ')}.`);
  return found;
}

async function sheetsIn(file: File, options: TableOptions): Promise<Labelled[]> {
  const mode = await sqliteModeOf(file);
  if (mode === 'wal' && !options.checkpointed) {
    const mend =
      "Read a copy made with VACUUM INTO 'copy.db'; or if there is no such file, set checkpointed.";
    refuse(`database ${file.name}`, '', `its latest rows may still be in ${file.name}-wal. ${mend}`);
  }
  if (mode) {
    const { databaseSheets } = await import('../sqlite/read.js');
    const sheets = await databaseSheets(file, (name) => tableNamed(name) !== undefined);
    return sheets.map((sheet) => ({ sheet, label: `table ${shown(sheet.name)}` }));
  }
  const sheets: Labelled[] = [];
  for await (const sheet of readSheets(file, options))
    sheets.push({
      sheet,
      label: sheet.delimiter ? `file ${shown(file.name)}` : `sheet ${shown(sheet.name)}`,
    });
  return sheets;
}

/** Spreadsheets save each sheet as "plant-Orders.csv" or "plant - Orders.csv". */
function dropSharedPrefix(sheets: Labelled[]): void {
  const prefixes = new Set(sheets.map(({ sheet }) => /^.*-/.exec(sheet.name)?.[0] ?? ''));
  if (prefixes.size === 1)
    for (const { sheet } of sheets) sheet.name = sheet.name.slice([...prefixes][0].length).trim();
}

async function headed({ sheet, label }: Labelled, table: Table, namesake?: Namesake): Promise<Found> {
  const names = columnNames(table);
  const known = (texts: string[]): number =>
    new Set(texts.flatMap((text) => headerIn(names, text)?.column ?? [])).size;
  const withHeader = await findHeader(sheet, known);
  const found = { table, label, sheet: withHeader, rows: await allRows(withHeader) };
  const isNamesake = namesake && indexOfColumn(found, namesake.table, namesake.mark) >= 0;
  return isNamesake ? { ...found, table: namesake.table } : found;
}

function holdsRoutings({ sheet }: Found): boolean {
  const names = columnNames(routings);
  const present = new Set(sheet.headers.map((header) => headerIn(names, header)?.column.name));
  return (
    present.has('Product') && present.has('Machine') && (present.has('Time') || present.has('Time per piece'))
  );
}
