import { LayeredMap } from './layered-map.js';

/** How many things of each kind the twin remembers at least. */
export const MEMORY = 50_000;

/** A map that remembers at least its latest `MEMORY` entries, and at most twice as many. Forks share its values, so none may be changed. */
export class Recent<Key, Value> {
  private newer = new LayeredMap<Key, Value>();
  private older = new LayeredMap<Key, Value>();

  get(key: Key): Value | undefined {
    return this.newer.get(key) ?? this.older.get(key);
  }

  set(key: Key, value: Value): void {
    if (this.newer.size >= MEMORY) [this.older, this.newer] = [this.newer, new LayeredMap<Key, Value>()];
    this.newer.set(key, value);
  }

  delete(key: Key): void {
    this.newer.delete(key);
    this.older.delete(key);
  }
}
