/** A model and state in the making, which remembers the rows that each part came from. */
import { shown, suggestion } from '../../../model/wording.js';
import {
  levelsOf,
  pathOf,
  valueAt,
  type Column,
  type Level,
  type Table,
  type Tree,
} from '../layout/table.js';
import { acrossOf, placeOfEntry, refuseEntry, type Entry } from './sheet-reader.js';

type Key = string | number;

const BLANK = 'the cell is blank. Fill it in.';

/** A list or record, with where each id is in it and the rows that made each of its entries. */
interface Collection {
  keys: Map<string, Key>;
  origins: Map<Key, Entry[]>;
  madeBy: Table;
}

/** With no prototype, an id such as "constructor" is like any other. */
export function newTree(): Tree {
  return Object.create(null) as Tree;
}

export class Draft {
  readonly root = newTree();
  /** The rows of the settings. */
  readonly rootOrigins: Entry[] = [];
  private readonly collections = new Map<unknown, Collection>();

  originsOf(container: unknown, key: Key): Entry[] | undefined {
    return this.collections.get(container)?.origins.get(key);
  }

  add(table: Table, entries: Entry[]): void {
    const levels = levelsOf(table);
    const [{ by, path } = { path: [] }] = levels;
    const isForAll = table.shared && entries.every(({ values }) => values[by!] === undefined);
    const parents = isForAll && (valueAt(this.root, path) as Tree[] | undefined);
    for (const entry of entries) {
      if (!parents) this.addEntry(table, levels, entry);
      else
        for (const { id } of parents)
          this.addEntry(table, levels, { ...entry, values: { ...entry.values, [by!]: id } });
    }
  }

  private addEntry(table: Table, levels: Level[], entry: Entry): void {
    let [holder, key, origins]: [Tree, Key, Entry[]] = [{ root: this.root }, 'root', this.rootOrigins];
    for (const level of levels) {
      const container = reach(holder[key] as Tree, level.path, () => (level.isList ? [] : newTree()));
      [holder, key, origins] = [
        container,
        ...this.enter(table, container, level, level === levels.at(-1), entry),
      ];
    }
    const twin =
      levels.length > 0 &&
      acrossOf(entry) === undefined &&
      origins.find(({ found }) => found === entry.found);
    if (twin) refuseRepeat(entry, levels.at(-1)!.by!, twin);
    for (const column of table.columns)
      if (column.key !== undefined) fill(holder, key, column, entry, origins);
    origins.push(entry);
  }

  /** Finds or makes the entry of a collection that the row names. */
  private enter(
    table: Table,
    container: Tree,
    { by, isList }: Level,
    isOwn: boolean,
    entry: Entry,
  ): [Key, Entry[]] {
    if (!this.collections.has(container))
      this.collections.set(container, { keys: new Map(), origins: new Map(), madeBy: table });
    const { keys, origins, madeBy } = this.collections.get(container)!;
    const id = by && ((entry.values[by] as string | undefined) ?? refuseEntry(entry, by, BLANK));
    let key = id === undefined ? undefined : keys.get(id);
    if (key === undefined) {
      if (isOwn ? table.supplements : !(table.implies && madeBy === table))
        refuseEntry(
          entry,
          by,
          `${shown(id)} is not a known ${by!.toLowerCase()}. ${suggestion(id, [...keys.keys()])}`,
        );
      key = isList ? (container.length as number) : id!;
      container[key] = Object.assign(newTree(), isList && by ? { id } : {});
      if (id !== undefined) keys.set(id, key);
      origins.set(key, isOwn ? [] : [entry]);
    }
    return [key, origins.get(key)!];
  }
}

function fill(holder: Tree, key: Key, column: Column, entry: Entry, origins: Entry[]): void {
  const { name, kind, required } = column;
  const value = entry.values[name];
  if (value === undefined && required) refuseEntry(entry, name, BLANK);
  if (value === undefined || (kind === 'presence' && !value)) return;
  const path = [String(key), ...pathOf(column, acrossOf(entry))];
  if (kind === 'presence') return void reach(holder, path, newTree);
  const [owner, last] = [reach(holder, path.slice(0, -1), newTree), path.at(-1)!];
  if (column.key && owner[last] !== undefined) {
    if (column.key.includes('*'))
      refuseRepeat(
        entry,
        entry.found.table.across!,
        origins.find((other) => acrossOf(other) === acrossOf(entry))!,
      );
    if (JSON.stringify(owner[last]) !== JSON.stringify(value)) {
      const earlier = origins.find(({ values }) => values[name] !== undefined)!;
      refuseEntry(entry, name, `this differs from ${placeOfEntry(earlier, name)}. Make them agree.`);
    }
  }
  owner[last] = value;
}

function refuseRepeat(entry: Entry, column: string, twin: Entry): never {
  refuseEntry(
    entry,
    column,
    `${shown(entry.values[column])} is already in row ${twin.row}. Remove one, or rename it.`,
  );
}

/** What is at the path, made if it is missing. */
export function reach(tree: Tree, path: readonly string[], make: () => unknown): Tree {
  return path.reduce(
    (node, step, s) => (node[step] ??= s === path.length - 1 ? make() : newTree()) as Tree,
    tree,
  );
}
