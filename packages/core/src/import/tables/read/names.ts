/** Tells which table, column or choice a user's spelling stands for. */
import { distance } from 'fastest-levenshtein';
import type { TimeUnit } from '../../../model/time.js';
import { headerKey } from '../../files/cells.js';
import { TABLES } from '../layout/index.js';
import { UNIT_SPELLINGS } from '../layout/settings.js';
import type { Column, Table } from '../layout/table.js';

export class Names<Thing> {
  private readonly things = new Map<string, Thing>();

  /** Spellings are between commas. Of two things with one spelling, the first has it. */
  constructor(spellings: Iterable<[Thing, string]>) {
    for (const [thing, names] of spellings)
      for (const key of names.split(',').map(headerKey))
        if (key && !this.things.has(key)) this.things.set(key, thing);
  }

  find(text: string): Thing | undefined {
    return this.things.get(headerKey(text));
  }

  /** What the text is probably a slip for. Stricter than a suggestion, as a file may have columns of its own. */
  misspelt(text: string): Thing | undefined {
    const typed = headerKey(text);
    const letters = (word: string): string => [...word].sort().join('');
    for (const [key, thing] of this.things) {
      const allowed = key.length >= 8 || letters(key) === letters(typed) ? 2 : key.length >= 4 ? 1 : 0;
      if (distance(typed, key) <= allowed) return thing;
    }
    return undefined;
  }
}

const tables = new Names(TABLES.map((table) => [table, `${table.name},${table.also}`]));
export const ownTableNames = new Names(TABLES.map((table) => [table, table.name]));

/** Sheets are often numbered, and Chinese ones end in "table". */
export function tableNamed(name: string): Table | undefined {
  return tables.find(name.replace(/^\d+|表$/g, ''));
}

export function columnNames({ columns }: Table): Names<Column> {
  return new Names([
    ...columns.map((column): [Column, string] => [column, `${column.name},${column.also ?? ''}`]),
    ...columns.map((column): [Column, string] => [column, column.key?.replace(/^(model|state)\./, '') ?? '']),
  ]);
}

export function choiceNames(choices: Record<string, string>): Names<string> {
  return new Names(Object.entries(choices).map(([value, also]) => [value, `${value},${also}`]));
}

const units = choiceNames(UNIT_SPELLINGS);

export function unitNamed(name: string): TimeUnit | undefined {
  return units.find(name) as TimeUnit | undefined;
}
