/** How a table is described. Reading, writing and the template all derive from these descriptions. */

export type Kind =
  | 'text'
  | 'number'
  /** In metres. */
  | 'length'
  /** In metres a time unit. */
  | 'speed'
  /** From 0 to 1, or a percentage. */
  | 'share'
  | 'flag'
  /** A flag that an object is there, for one that means something even when empty. */
  | 'presence'
  | 'choice'
  /** A plain number in the time unit. */
  | 'span'
  | 'duration'
  | 'arrivals'
  | 'instant'
  | 'date'
  | 'clock'
  | 'weekdays'
  | 'breaks'
  | 'names'
  | 'numbers'
  | 'nameOrNames';

export interface Column {
  name: string;
  /** Where its value goes in the row's entry; `*` is the row's value in `across`. None if it only places the row. */
  key?: string;
  kind: Kind;
  about: string;
  /** Other headers for it, between commas. Its key is always one. */
  also?: string;
  /** Each value of a choice, with its other spellings. */
  choices?: Record<string, string>;
  /** What a blank means. A column that holds nothing else is not written. */
  usual?: unknown;
  /** The sheet cannot do without it. */
  required?: true;
  /** Read here, but written in another table. */
  borrowed?: true;
  /** Left out of the template. */
  rare?: true;
}

export interface Table {
  name: string;
  also: string;
  about: string;
  /**
   * What a row stands for, as a path from `{ model, state }`. `list[Column]` is the entry whose id is in that column,
   * `record{Column}` is the same in an object with ids as its keys, and `list[]` is a new entry.
   */
  rows: string;
  columns: Column[];
  /** The column that tells apart several rows of one entry. */
  across?: string;
  /** Its rows make the entries that they belong to, if no earlier table has listed any. */
  implies?: true;
  /** With no parent named in any row, every row belongs to them all. */
  shared?: true;
  /** It adds to another table's entries, and has no row for one to which it adds nothing. */
  sparse?: true;
  /** Each row names an entry that an earlier table has made. */
  supplements?: true;
  /** The column to point at for a fault of a whole row. */
  blamed?: string;
}

/** One step along a table's `rows`. */
export interface Level {
  path: string[];
  isList: boolean;
  /** The column that holds the id. */
  by?: string;
}

/** Models and states while they are unchecked. */
export type Tree = Record<string, unknown>;

export function levelsOf({ rows }: Table): Level[] {
  return [...rows.matchAll(/\.?([\w.]+)([[{])([^\]}]*)./g)].map(([, path, bracket, by]) => ({
    path: path.split('.'),
    isList: bracket === '[',
    by: by || undefined,
  }));
}

export function pathOf({ key }: Column, across?: unknown): string[] {
  return key ? key.split('.').map((step) => (step === '*' ? String(across) : step)) : [];
}

export function valueAt(root: unknown, path: readonly string[]): unknown {
  return path.reduce(
    (node, step) => (node && Object.hasOwn(node, step) ? (node as Tree)[step] : undefined),
    root,
  );
}

type More = Partial<Column>;

export function column(name: string, key: string, kind: Kind, about: string, also = '', more?: More): Column {
  return { name, key, kind, about, also, ...more };
}
