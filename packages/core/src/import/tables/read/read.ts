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
import { lines } from '../layout/lines.js';
import { routings, samples } from '../layout/products.js';
import { settings } from '../layout/settings.js';
import { levelsOf, valueAt, type Tree } from '../layout/table.js';
import { tableOptionsSchema, type TableOptions } from '../options.js';
import { Draft, newTree, reach } from './draft.js';
import { entriesOf } from './entries.js';
import { findTables } from './find-tables.js';
import { matchMachines, requireOneSpelling } from './implied.js';
import { placed } from './places.js';
import { inRouteOrder } from './routings.js';
import { readSettings } from './settings.js';
import { SUBJECT } from './sheet-reader.js';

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
    const [{ path, by }] = levelsOf(table);
    if (table.implies && !valueAt(draft.root, path)) requireOneSpelling(rows, by!);
    draft.add(table, table === routings ? inRouteOrder(rows, notes) : rows);
    if (table === routings && rows.length > 0) matchMachines(draft, rows, notes);
  }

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
