import { parse } from '../../../model/fields.js';
import { refuse } from '../../../model/input-error.js';
import { parseModel } from '../../../model/parse-model.js';
import type { Model } from '../../../model/schema.js';
import { toInstant } from '../../../model/time.js';
import { listed } from '../../../model/wording.js';
import { parseState } from '../../../twin/parse-state.js';
import type { State } from '../../../twin/state.js';
import { TABLES } from '../layout/index.js';
import { calendars } from '../layout/calendars.js';
import { lineOrders, orders, workInProgress } from '../layout/jobs.js';
import { lineProducts, lines, lineStations, processes } from '../layout/lines.js';
import { products, routings, samples } from '../layout/products.js';
import { settings } from '../layout/settings.js';
import { levelsOf, valueAt, type Table, type Tree } from '../layout/table.js';
import { tableOptionsSchema, type TableOptions } from '../options.js';
import { Draft, newTree, reach } from './draft.js';
import { entriesOf, type Context } from './entries.js';
import { findTables } from './find-tables.js';
import { matchMachines, nameLineProducts, requireOneSpelling } from './implied.js';
import { placed } from './places.js';
import { inRouteOrder } from './routings.js';
import { readSettings } from './settings.js';
import { SUBJECT, type Entry, type Found } from './sheet-reader.js';
import { requireNoLineOrder, splitOrders } from './split-orders.js';
import { addStations } from './stations.js';

export interface ShopTables {
  model: Model;
  /** If the tables say anything about the floor. */
  state?: State;
  /** What was assumed, and what was not read. */
  notes: string[];
}

export async function read(files: readonly File[], optionsInput: TableOptions): Promise<ShopTables> {
  const options = parse('options', tableOptionsSchema, optionsInput);
  const notes: string[] = [];
  const found = await findTables(files, options, notes);
  if (!found.get(routings)?.rows.length && !found.get(lines)?.rows.length) {
    const mend =
      'Add a table called "Routings", with the columns Product, Step, Machine and Time; or "Lines" and "Line processes".';
    refuse(SUBJECT, '', ['there are no routings.', mend, ...notes].join(' '));
  }
  const { entries, context } = readSettings(found, options, notes);
  const draft = new Draft();
  draft.add(settings, entries);
  draft.add(samples, entriesOf(found.get(samples), context));
  Object.assign(context.samples, draft.root.samples);
  const model = reach(draft.root, ['model'], newTree);
  model.timeUnit ??= context.timeUnit;
  if (options.zone) model.timeZone ??= options.zone;

  addTables(draft, found, context, options.withoutState);

  const checked = placed(draft, 'model', parseModel);
  if (
    checked.calendars.length > 0 &&
    !found.has(calendars) &&
    checked.machines.every(({ calendar }) => !calendar)
  )
    notes.push('No machine names a calendar, so all work around the clock.');
  const unused = Object.keys(context.samples).filter((name) => !context.usedSamples.has(name));
  if (unused.length > 0) notes.push(`No duration draws from the samples ${listed(unused)}.`);
  const state = draft.root.state as Tree | undefined;
  if (!state || options.withoutState) return { model: checked, notes };
  if (state.at === undefined) {
    state.at = toInstant(Date.now());
    notes.push(
      `Took the floor to be as of now, ${state.at}. "As of" in the Settings table can say otherwise.`,
    );
  }
  return { model: checked, state: placed(draft, 'state', (input) => parseState(input, checked)), notes };
}

function addTables(draft: Draft, found: Map<Table, Found>, context: Context, withoutState = false): void {
  const model = draft.root.model as Tree;
  const rowsOf = (table: Table): Entry[] => entriesOf(found.get(table), context);
  const productNames = found.get(routings)?.rows.length ? undefined : found.get(products);
  for (const table of TABLES.filter(({ rows }) => rows.startsWith('model'))) {
    if (table === lineStations || (table === products && productNames)) continue;
    const rows = rowsOf(table);
    const [{ path, by }] = levelsOf(table);
    if (table.implies && !valueAt(draft.root, path)) requireOneSpelling(rows, by!);
    if (table === processes && !found.has(lineProducts)) requireOneSpelling(rows, 'Product');
    draft.add(table, table === routings ? inRouteOrder(rows, context.notes) : rows);
    if (table === routings && rows.length > 0) matchMachines(draft, rows, context.notes);
  }
  if (productNames) nameLineProducts(draft, entriesOf({ ...productNames, table: lineProducts }, context));
  addStations(draft, rowsOf(lineStations));
  const { ofLines, jobs } = splitOrders(found.get(orders), model);
  draft.add(lineOrders, entriesOf(ofLines, context));
  if (withoutState) return;
  for (const table of TABLES.filter(({ rows }) => rows.startsWith('state'))) {
    const rows = table === orders ? entriesOf(jobs, context) : rowsOf(table);
    if (table === workInProgress) requireNoLineOrder(rows, model);
    draft.add(table, rows);
  }
}
