import { headerKey, isBlank, textOf } from './cells.js';
import { FILE_LIMITS } from './limits.js';
import { peek, prepend } from './peek.js';
import type { Sheet, Table } from './sheet.js';

/** The names that a header may hold, or a judge of how much a row looks like one: false or 0 if not at all. */
export type HeaderTest = Iterable<string> | ((texts: string[]) => boolean | number);

/** Takes the first of the top rows that looks most like a header. An empty sheet gives no headers and no rows. */
export async function findHeader(sheet: Sheet, test: HeaderTest): Promise<Table> {
  const { titleRows } = FILE_LIMITS;
  const [batches, rest] = await peek(sheet.rows, (taken) => taken.flat().length >= titleRows);
  const rows = batches.flat();
  const top = rows.slice(0, titleRows).map(({ cells }) => cells.map(textOf));
  const judge = typeof test === 'function' ? test : counterOf(test);
  const likeness = top.map((texts) => Number(judge(texts)));
  const recognised = likeness.some((score) => score > 0);
  const scores = recognised ? likeness : top.map((texts) => texts.filter((text) => !isBlank(text)).length);
  const at = scores.indexOf(Math.max(...scores));
  return {
    ...sheet,
    titles: rows.slice(0, at),
    headers: top[at] ?? [],
    headerRow: rows[at]?.number ?? 0,
    recognised,
    rows: prepend(rows.slice(at + 1), rest),
  };
}

function counterOf(names: Iterable<string>): (texts: string[]) => number {
  const known = new Set([...names].map(headerKey));
  return (texts) => new Set(texts.map(headerKey).filter((key) => known.has(key))).size;
}
