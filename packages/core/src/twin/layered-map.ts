/** Undefined marks an entry of a lower layer as deleted. */
type Layer<Key, Value> = Map<Key, Value | undefined>;

/** A map whose forks share what it held until then, so that a fork costs about as much as what has changed since the last. */
export class LayeredMap<Key, Value> {
  size = 0;
  private own: Layer<Key, Value> = new Map();
  /** Never changed. The oldest is first, and each is over twice the size of the next, so they are few. */
  private shared: Layer<Key, Value>[] = [];

  get(key: Key): Value | undefined {
    if (this.shared.length === 0 || this.own.has(key)) return this.own.get(key);
    return this.shared.findLast((layer) => layer.has(key))?.get(key);
  }

  set(key: Key, value: Value): void {
    if (this.get(key) === undefined) this.size++;
    this.own.set(key, value);
  }

  delete(key: Key): void {
    if (this.get(key) === undefined) return;
    this.size--;
    this.own.delete(key);
    if (this.get(key) !== undefined) this.own.set(key, undefined);
  }

  fork(): LayeredMap<Key, Value> {
    if (this.own.size > 0) this.shareOwn();
    return Object.assign(new LayeredMap<Key, Value>(), { size: this.size, shared: [...this.shared] });
  }

  private shareOwn(): void {
    const { shared } = this;
    let top = this.own;
    while (shared.length > 0 && shared.at(-1)!.size <= 2 * top.size) {
      const merged = new Map(shared.pop());
      for (const [key, value] of top) {
        if (value === undefined && shared.length === 0) merged.delete(key);
        else merged.set(key, value);
      }
      top = merged;
    }
    shared.push(top);
    this.own = new Map();
  }
}
