/** Tells the rows of an Orders sheet apart: an order for a line is many parts, and any other is one job. */
import { refuse } from '../../../model/input-error.js';
import { shown } from '../../../model/wording.js';
import { isBlank, textOf } from '../../files/cells.js';
import type { Row } from '../../files/sheet.js';
import { lineOrders, orders } from '../layout/jobs.js';
import type { Table, Tree } from '../layout/table.js';
import { unguard, unquote } from '../text.js';
import { headerIn, indexOfColumn } from './fields.js';
import { columnNames } from './names.js';
import { placeOf, refuseEntry, SUBJECT, type Entry, type Found } from './sheet-reader.js';

const LINE_JOBS = 'List single parts in a table called "Line jobs"';

/** `model` is the draft, with its lines and products read. */
export function splitOrders(found: Found | undefined, model: Tree): { ofLines?: Found; jobs?: Found } {
  const lines = model.lines as { products?: { id: string }[] }[] | undefined;
  if (!found || !lines) return { jobs: found };
  const [productAt, quantityAt, lineAt] = ['Product', 'Quantity', 'Line'].map((name) =>
    indexOfColumn(found, lineOrders, name),
  );
  const placesAt = ['Step', 'Machine'].map((name) => indexOfColumn(found, orders, name));
  const onLines = new Set(lines.flatMap(({ products = [] }) => products.map(({ id }) => id)));
  const inShop = new Set((model.products as { id: string }[] | undefined)?.map(({ id }) => id));

  const isForLine = ({ number, cells }: Row): boolean => {
    const product = unquote(unguard(textOf(cells[productAt])));
    const fail = (index: number, message: string): never =>
      refuse(SUBJECT, placeOf(found, number, index < 0 ? undefined : index), message);
    if (!onLines.has(product)) return inShop.size === 0;
    if (inShop.has(product) && isBlank(cells[lineAt]))
      fail(
        productAt,
        `both the routings and a line make ${shown(product)}. Name its Line, or move the row to "Line orders" or "Work in progress".`,
      );
    const why = `a line makes ${shown(product)}, so this is an order for many parts`;
    for (const index of placesAt)
      if (!isBlank(cells[index])) fail(index, `${why}, which is at no one place. ${LINE_JOBS}.`);
    if (isBlank(cells[quantityAt])) fail(quantityAt, `${why}, and needs a Quantity. ${LINE_JOBS}.`);
    return true;
  };
  const forLines = new Set(found.rows.filter(isForLine));
  return {
    ofLines: partOf(found, lineOrders, [...forLines]),
    jobs: partOf(
      found,
      orders,
      found.rows.filter((row) => !forLines.has(row)),
    ),
  };
}

/** Those rows as a table of their own, without the headers that only the other rows use. */
function partOf(found: Found, table: Table, rows: Row[]): Found | undefined {
  if (rows.length === 0) return undefined;
  const names = columnNames(table);
  const headers = found.sheet.headers.map((header, index) =>
    headerIn(names, header) || rows.some(({ cells }) => !isBlank(cells[index])) ? header : '',
  );
  return { ...found, table, rows, sheet: { ...found.sheet, headers } };
}

/** A row of Work in progress would make a job of the same id, apart from the order. */
export function requireNoLineOrder(progress: Entry[], model: Tree): void {
  const ids = new Set((model.orders as Tree[] | undefined)?.map(({ id }) => id));
  for (const entry of progress)
    if (ids.has(entry.values.Order))
      refuseEntry(
        entry,
        'Order',
        `${shown(entry.values.Order)} is an order for many parts, which is at no one place. ${LINE_JOBS}, or count them in "Order progress".`,
      );
}
