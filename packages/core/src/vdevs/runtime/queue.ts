import type { Value } from '../language/types.js';

/** The data that wait at a paired input, the oldest first. */
export class Queue {
  private items: Value[] = [];
  private head = 0;

  constructor(readonly limit: number) {}

  get first(): Value {
    return this.items[this.head];
  }

  get all(): Value[] {
    return this.items.slice(this.head);
  }

  set all(items: readonly Value[]) {
    this.items = [...items];
    this.head = 0;
  }

  add(item: Value): void {
    this.items.push(item);
  }

  take(): Value {
    const { items } = this;
    if (items.length === 1) return items.pop()!;
    const item = items[this.head++];
    if (this.head === items.length || (this.head > 64 && 2 * this.head > items.length)) {
      this.items = this.all;
      this.head = 0;
    }
    return item;
  }
}
