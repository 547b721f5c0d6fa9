import { parse } from '../../../model/fields.js';
import { refuse } from '../../../model/input-error.js';
import { parseModel } from '../../../model/parse-model.js';
import type { Model } from '../../../model/schema.js';
import { toInstant } from '../../../model/time.js';
import { listed, shown, suggestion } from '../../../model/wording.js';
import { parseState } from '../../../twin/parse-state.js';
import type { State } from '../../../twin/state.js';
import { TABLES } from '../layout/index.js';
import { machines } from '../layout/machines.js';
import { routings, samples } from '../layout/products.js';
import { settings } from '../layout/settings.js';
import { valueAt, type Tree } from '../layout/table.js';
import { tableOptionsSchema, type TableOptions } from '../options.js';
import { Draft, newTree, reach } from './draft.js';
import { entriesOf } from './entries.js';
import { findTables } from './find-tables.js';
import { placed } from './places.js';
import { inRouteOrder } from './routings.js';
import { readSettings } from './settings.js';
import { refuseEntry, SUBJECT, type Entry } from './sheet-reader.js';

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
  if (!found.get(routings)?.rows.length) {
    const mend = 'Add a table called "Routings", with the columns Product, Step, Machine and Time.';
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

  for (const table of TABLES) {
    if (table === settings || table === samples || (options.withoutState && table.rows.startsWith('state')))
      continue;
    const rows = entriesOf(found.get(table), context);
    draft.add(table, table === routings ? inRouteOrder(rows, notes) : rows);
    if (table === routings) matchMachines(draft, rows, notes);
  }

  const checked = placed(draft, 'model', parseModel);
  const state = draft.root.state as Tree | undefined;
  if (!state || options.withoutState) return { model: checked, notes };
  if (state.at === undefined) {
    state.at = toInstant(Date.now());
    notes.push(`Took the floor to be as of now, ${state.at}. "As of" in the Settings table says otherwise.`);
  }
  return { model: checked, state: placed(draft, 'state', (input) => parseState(input, checked)), notes };
}

/** The routings must name the listed machines; or, with no list, they make it. */
function matchMachines(draft: Draft, rows: Entry[], notes: string[]): void {
  const firsts = new Map(rows.toReversed().map((entry) => [entry.values.Machine as string, entry]));
  const ids = [...new Set(rows.flatMap(({ values }) => (values.Machine as string | undefined) ?? []))];
  const known = (valueAt(draft.root, ['model', 'machines']) as { id: string }[] | undefined)?.map(
    ({ id }) => id,
  );
  if (!known) {
    notes.push(`Took the machines from the routings: ${listed(ids)}.`);
    return draft.add(
      machines,
      ids.map((id) => ({ ...firsts.get(id)!, values: { Machine: id } })),
    );
  }
  const listedIds = new Set(known);
  const stranger = ids.find((id) => !listedIds.has(id));
  if (stranger !== undefined)
    refuseEntry(
      firsts.get(stranger)!,
      'Machine',
      `${shown(stranger)} is not a known machine. ${suggestion(stranger, known)}`,
    );
}
