/** Finds where the numbers of a sheet start. They may have a header, a title above that, or neither. */
import { greatest, max } from 'd3-array';
import { headerKey, isBlank, isErrorValue, textOf } from './files/cells.js';
import { FILE_LIMITS } from './files/limits.js';
import { parseNumber } from './files/numbers.js';
import { peek, prepend } from './files/peek.js';
import type { Cell, Row, Sheet, Table } from './files/sheet.js';

export interface SampleTable extends Table {
  /** The columns whose first rows hold mostly numbers. */
  numeric: number[];
  /** Its two columns may be one, of decimal commas. */
  split: boolean;
}

/** Rows that show which columns are numeric. */
const LOOKED_AT = 200;

function isNumber(cell: Cell | undefined): boolean {
  const { point, comma } = parseNumber(textOf(cell));
  return !Number.isNaN(point) || !Number.isNaN(comma);
}

/** Such as "n/a" or "about 5.2". Taken for a header, a spoilt first value would be dropped in silence. */
function isValue(cell: Cell): boolean {
  const text = textOf(cell);
  const spoilt =
    /^(n[./]?a\.?|nan|[+-]?inf(inity)?|null|none|[-–?]+|([<>~≈]|about |ca\. )\s*\d.*|[\d.,]+ ?(s|min|h))$/i;
  return isNumber(cell) || isErrorValue(text) || spoilt.test(text);
}

const filledIn = ({ cells }: Row): number => cells.filter((cell) => !isBlank(cell)).length;

/** Whether it could be one column of decimal commas, which a comma in its header made look like two. */
function mayBeSplit({ delimiter }: Sheet, rows: Row[]): boolean {
  const numbers = rows.filter(({ cells }) => isNumber(cells[0]));
  return (
    delimiter === ',' &&
    numbers.length > 0 &&
    numbers.every(({ cells }) => cells.length <= 2 && cells.every((cell) => /^\d+$/.test(textOf(cell))))
  );
}

async function* rejoined(batches: AsyncIterable<Row[]>): AsyncGenerator<Row[]> {
  for await (const rows of batches)
    yield rows.map(({ number, cells }) => ({ number, cells: [cells.join(',')] }));
}

export async function sampleTable(sheet: Sheet, name?: string, decimal?: string): Promise<SampleTable> {
  const [batches, rest] = await peek(sheet.rows, (taken) => taken.flat().length >= LOOKED_AT);
  const taken = batches.flat();
  const split = mayBeSplit(sheet, taken.slice(0, LOOKED_AT));
  if (split && decimal === ',')
    return sampleTable({ ...sheet, delimiter: '\t', rows: rejoined(prepend(taken, rest)) }, name);
  const rows = taken.length === 1 ? asColumn(taken[0], sheet) : taken;
  const at = headerIndex(rows.slice(0, FILE_LIMITS.titleRows), name);
  const body = rows.slice(at + 1);
  const top = body.slice(0, LOOKED_AT);
  const columns = Array.from({ length: max(top, ({ cells }) => cells.length) ?? 0 }, (_, column) => column);
  const numeric = columns.filter((column) => {
    const filled = top.map(({ cells }) => cells[column]).filter((cell) => !isBlank(cell));
    return filled.length > 0 && 2 * filled.filter(isNumber).length >= filled.length;
  });
  return {
    ...sheet,
    titles: rows.slice(0, Math.max(at, 0)),
    headers: rows[at]?.cells.map(textOf) ?? [],
    headerRow: rows[at]?.number ?? 0,
    recognised: at >= 0,
    rows: prepend(body, rest),
    numeric,
    split,
  };
}

/** −1 if there is no header. */
function headerIndex(top: Row[], name: string | undefined): number {
  const width = max(top, filledIn) ?? 0;
  const first = top.findIndex((row) => row.cells.some(isValue) && 2 * filledIn(row) > width);
  const above = first < 0 ? top : top.slice(0, first);
  const key = headerKey(name ?? '');
  const named = greatest(
    above.filter(({ cells }) => key && cells.some((cell) => headerKey(textOf(cell)) === key)),
    filledIn,
  );
  // A header is wider than a title. In a single column it is not, and is told by being nearest the numbers.
  const worded = above.filter(({ cells }) => !cells.some(isValue));
  return top.indexOf((named ?? (width === 1 ? worded.at(-1) : greatest(worded, filledIn)))!);
}

/** A list typed on one line. Commas divide it, unless something else does. */
function asColumn({ number, cells }: Row, { delimiter }: Sheet): Row[] {
  const divided = (text: string): string[] => text.split(/,?\s+/.test(text) ? /,?\s+/ : ',');
  const items = cells.length === 1 && delimiter !== undefined ? divided(textOf(cells[0])) : cells;
  return items.map((cell) => ({ number, cells: [cell] }));
}
