import { refuse } from '../../model/input-error.js';
import type { ReadOptions, Row, Sheet } from './sheet.js';
import { openSource, type Source } from './source.js';

/** The sheets of a workbook, or the one sheet of a text file. The content tells which, whatever the name. */
export async function* readSheets(file: File, options: ReadOptions = {}): AsyncIterable<Sheet> {
  yield* sheetsOf(await openSource(file), file.name, options);
}

export async function* sheetsOf(source: Source, name: string, options: ReadOptions): AsyncIterable<Sheet> {
  if (source.head.startsWith('\xD0\xCF\x11\xE0')) {
    // Excel wraps an encrypted workbook in the container of its old format.
    const mend = 'Save it as .xlsx with no password, or as CSV.';
    refuse(source.subject, '', `it is an old .xls workbook, or one protected by a password. ${mend}`);
  }
  if (isXml(source))
    refuse(source.subject, '', 'it is XML or HTML, and not a table. Save it as .xlsx or CSV.');
  if (source.head.startsWith('PK\x03\x04')) {
    yield* (await import('./workbook.js')).readWorkbook(source);
  } else {
    const { readCsv } = await import('./csv.js');
    yield await readCsv(source, name.replace(/(\.\w+)?(\.gz)?$/i, ''), options.encoding);
  }
}

export function isXml({ head }: Source): boolean {
  // What is taken out is a byte order mark, and the zeros of UTF-16.
  return /^\s*<(\?xml|!|(\w+:)?log\b|html|table)/i.test(head.replace(/[^ -~]/g, ''));
}

/** For a sheet or table that is small enough to hold. */
export async function allRows(sheet: Sheet): Promise<Row[]> {
  const batches: Row[][] = [];
  for await (const rows of sheet.rows) batches.push(rows);
  return batches.flat();
}
