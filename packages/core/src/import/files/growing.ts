/** A typed array that grows as it is filled. */
export class Growing<Values extends Float64Array | Int32Array | Uint8Array> {
  length = 0;
  private store: Values;

  constructor(private readonly Type: new (length: number) => Values) {
    this.store = new Type(256);
  }

  push(value: number): void {
    if (this.length === this.store.length) {
      const larger = new this.Type(Math.ceil(this.length * 1.5));
      larger.set(this.store);
      this.store = larger;
    }
    this.store[this.length++] = value;
  }

  /** A view, which a later push may leave behind. */
  values(): Values {
    return this.store.subarray(0, this.length) as Values;
  }
}
