import type { Value } from '../language/types.js';

const NONE = -1;

/** The data that wait at paired inputs, by port. All are chains through one pool, which keeps those in use close together. */
export class Queues {
  private readonly heads: Int32Array;
  private readonly tails: Int32Array;
  private readonly values: Value[] = [null];
  /** For each place in the pool: the next in its queue, or the next that is free. */
  private readonly next: number[] = [NONE];
  private free = 0;

  constructor(ports: number) {
    this.heads = new Int32Array(ports).fill(NONE);
    this.tails = new Int32Array(ports);
  }

  get isEmpty(): boolean {
    return this.heads.every((head) => head === NONE);
  }

  first(port: number): Value {
    return this.values[this.heads[port]];
  }

  all(port: number): Value[] {
    const items: Value[] = [];
    for (let place = this.heads[port]; place !== NONE; place = this.next[place])
      items.push(this.values[place]);
    return items;
  }

  add(port: number, value: Value): void {
    const { values, next, heads, tails, free: place } = this;
    if (next[place] === NONE) {
      next[place] = values.push(null) - 1;
      next.push(NONE);
    }
    this.free = next[place];
    values[place] = value;
    next[place] = NONE;
    if (heads[port] === NONE) heads[port] = place;
    else next[tails[port]] = place;
    tails[port] = place;
  }

  /** For a queue that is not empty. */
  take(port: number): Value {
    const { values, next, heads } = this;
    const place = heads[port];
    const value = values[place];
    values[place] = null;
    heads[port] = next[place];
    next[place] = this.free;
    this.free = place;
    return value;
  }

  set(port: number, items: readonly Value[]): void {
    while (this.heads[port] !== NONE) this.take(port);
    for (const item of items) this.add(port, item);
  }
}
