import Papa from 'papaparse';
import { refuse } from '../../model/input-error.js';
import { isBlank } from './cells.js';
import { FILE_LIMITS } from './limits.js';
import { peek, prepend } from './peek.js';
import type { Row, Sheet } from './sheet.js';
import { decoded, type Source } from './source.js';

/** The first wins a tie, and serves a file of one column, whose commas are then decimal ones. */
const DELIMITERS = ['\t', ';', '|', ','];
const SAMPLE = { characters: 60_000, rows: 200 };
const BAD_QUOTE = 'a cell opens a quote and does not close it at its end. Write a quote within quotes as "".';

interface Dialect {
  delimiter: string;
  newline: '\n' | '\r';
}

export async function readCsv(source: Source, name: string, encoding?: string): Promise<Sheet> {
  const [taken, rest] = await peek(
    decoded(source.subject, source.bytes, encoding),
    (pieces) => pieces.join('').length >= SAMPLE.characters,
  );
  const sample = taken.join('');
  if (sample.includes('\0')) {
    refuse(source.subject, '', 'it is neither a workbook nor text. If it is UTF-16, give --encoding utf-16.');
  }
  const [hint = '', stated] = /^"?sep=(.)"?(?:\r\n?|\n)/i.exec(sample) ?? [];
  const text = sample.slice(hint.length);
  const newline = /^[^\n]*\r[^\n]*\r[^\r\n]/.test(text) || !text.includes('\n') ? '\r' : '\n';
  const delimiter = stated ?? likeliestDelimiter(text, newline);
  return { name, delimiter, rows: rowsOf(source.subject, prepend(text, rest), { delimiter, newline }) };
}

function likeliestDelimiter(text: string, newline: Dialect['newline']): string {
  const scores = DELIMITERS.map((delimiter) => regularity(text, { delimiter, newline }));
  return DELIMITERS[scores.indexOf(Math.max(...scores))]!;
}

/** How many rows a delimiter cuts into the same number of cells, which a title does not sway. */
function regularity(text: string, dialect: Dialect): number {
  const { data } = Papa.parse<string[]>(text, { ...dialect, preview: SAMPLE.rows });
  const rowsByWidth = new Map<number, number>();
  let proven = false;
  for (const cells of data.filter((row) => row.length > 1)) {
    // Commas that all stand between digits may be decimal ones.
    const doubtful = dialect.delimiter === ',' && !/\D\0|\0\D|^\0|\0$|\d,\d/.test(cells.join('\0'));
    proven ||= !doubtful;
    rowsByWidth.set(cells.length, (rowsByWidth.get(cells.length) ?? 0) + (doubtful ? 0.5 : 1));
  }
  // Of two that are as regular, the one that makes more columns is likelier.
  return proven ? Math.max(...[...rowsByWidth].map(([width, rows]) => rows + width / 1000)) : 0;
}

async function* rowsOf(
  subject: string,
  text: AsyncIterable<string>,
  dialect: Dialect,
): AsyncGenerator<Row[]> {
  let unfinished = '';
  let number = 0;

  function take(more: boolean): Row[] {
    const { data, errors, meta }: Papa.ParseResult<string[]> = new Papa.Parser(dialect).parse(
      unfinished,
      0,
      more,
    );
    const faulty = errors.find(({ row }) => row! < data.length);
    if (faulty) refuse(subject, `row ${number + faulty.row! + 1}`, BAD_QUOTE);
    unfinished = unfinished.slice(meta.cursor);
    const rows: Row[] = [];
    for (const cells of data) {
      number++;
      const last = cells.at(-1)!;
      if (last.endsWith('\r')) cells[cells.length - 1] = last.slice(0, -1);
      if (!cells.every(isBlank)) rows.push({ number, cells });
    }
    if (unfinished.length > FILE_LIMITS.rowLength) {
      refuse(subject, `row ${number + 1}`, 'the row does not end. Look for a quote that is never closed.');
    }
    return rows;
  }

  for await (const piece of text) {
    unfinished += piece;
    yield take(true);
  }
  yield take(false);
}
