/** Machines, products and calendars that no table lists, and that are taken from the rows which name them. */
import { listed, shown, suggestion } from '../../../model/wording.js';
import { lineProducts } from '../layout/lines.js';
import { machines } from '../layout/machines.js';
import { valueAt } from '../layout/table.js';
import type { Draft } from './draft.js';
import { refuseEntry, type Entry } from './sheet-reader.js';

/** The first row to name each id in a column. */
function firstMentions(entries: Entry[], column: string): Map<string, Entry> {
  const firsts = new Map<string, Entry>();
  for (const entry of entries) {
    const id = entry.values[column] as string | undefined;
    if (id !== undefined && !firsts.has(id)) firsts.set(id, entry);
  }
  return firsts;
}

/** With no list to check them against, "Shaft" and "SHAFT" would silently be two things. */
export function requireOneSpelling(entries: Entry[], column: string): void {
  const spellings = new Map<string, [id: string, row: number]>();
  for (const [id, entry] of firstMentions(entries, column)) {
    const likeness = id
      .normalize('NFKC')
      .toLowerCase()
      .replace(/\s|\.$/g, '');
    const [other, row] = spellings.get(likeness) ?? [];
    if (other !== undefined)
      refuseEntry(
        entry,
        column,
        `${shown(id)} is nearly ${shown(other)} of row ${row}. Spell them alike, or further apart.`,
      );
    spellings.set(likeness, [id, entry.row]);
  }
}

/** With no routings, a list of products can only name those of the lines. Call it once their processes are read. */
export function nameLineProducts(draft: Draft, entries: Entry[]): void {
  const lines = valueAt(draft.root, ['model', 'lines']) as { id: string; products?: { id: string }[] }[];
  for (const entry of entries) {
    const { Line, Product } = entry.values;
    const makers = lines.filter(
      ({ id, products }) => id === (Line ?? id) && products?.some(({ id }) => id === Product),
    );
    if (makers.length === 0)
      refuseEntry(
        entry,
        'Product',
        'it has no rows in the routings or in the Line processes table. Add them, or remove it.',
      );
    draft.add(
      lineProducts,
      makers.map(({ id }) => ({ ...entry, values: { ...entry.values, Line: id } })),
    );
  }
}

/** The routings must name the listed machines; or, with no list, they make it. */
export function matchMachines(draft: Draft, routings: Entry[], notes: string[]): void {
  const mentions = firstMentions(routings, 'Machine');
  const list = valueAt(draft.root, ['model', 'machines']) as { id: string }[] | undefined;
  if (!list) {
    requireOneSpelling(routings, 'Machine');
    notes.push(`Took the machines from the routings: ${listed([...mentions.keys()])}.`);
    return draft.add(
      machines,
      [...mentions].map(([id, entry]) => ({ ...entry, values: { Machine: id } })),
    );
  }
  const known = new Set(list.map(({ id }) => id));
  for (const [id, entry] of mentions)
    if (!known.has(id))
      refuseEntry(entry, 'Machine', `${shown(id)} is not a known machine. ${suggestion(id, [...known])}`);
}
