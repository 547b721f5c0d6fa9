/**
 * Working memory for simulations: a table for each kind of thing, a typed array for each column, and a row
 * number for each reference.
 *
 * Tables are module constants, so that the compiler gives each column a fixed address; that makes a run half as
 * fast again as arrays reached through an object. The simulations of one thread take turns to use them.
 */

/** A reference to no row. */
export const NONE = -1;

/** Rows that a table starts with. Untouched rows take no memory; a table that has had to grow is slower to read. */
const FIRST_ROWS = 1 << 15;

type Column = Int32Array | Float64Array;

/** Columns of one length, and any single numbers that belong with them. */
export type Table = Record<string, Column | number>;

const PAGE = 4096;
let offset = 0;

/** Each column starts at another place in its page, or the first rows of all would compete for one cache set. */
function memoryFor(bytes: number): [ArrayBuffer, number] {
  offset = (offset + 11 * 64) % PAGE;
  return [new ArrayBuffer(bytes + PAGE), offset];
}

export const ints = (rows = FIRST_ROWS): Int32Array => new Int32Array(...memoryFor(4 * rows), rows);
export const floats = (rows = FIRST_ROWS): Float64Array => new Float64Array(...memoryFor(8 * rows), rows);

/** Makes room for `rows`, and gives back what an earlier, far larger simulation took. */
function fit(table: Table, rows: number): void {
  const capacity = Math.max(2 * rows, FIRST_ROWS);
  for (const [key, column] of Object.entries(table)) {
    if (typeof column === 'number' || (column.length >= rows && column.length <= 8 * capacity)) continue;
    const fitted = column instanceof Int32Array ? ints(capacity) : floats(capacity);
    fitted.set(column.subarray(0, rows));
    table[key] = fitted;
  }
}

let current: Tenant | undefined;

/**
 * One simulation's share of the tables. Whatever reads or writes them calls `moveIn` first, and again after
 * anything else may have run. The rows of the tenant that was there are copied out, and wait for its return.
 * A new tenant finds its rows in any state.
 */
export class Tenant {
  private readonly rows = new Map<Table, number>();
  private stored: [Table, string, Column | number][] = [];

  moveIn(): void {
    if (current === this) return;
    current?.moveOut();
    // eslint-disable-next-line @typescript-eslint/no-this-alias -- this is the record of who has the tables
    current = this;
    for (const [table, rows] of this.rows) fit(table, rows);
    for (const [table, key, value] of this.stored) {
      if (typeof value === 'number') table[key] = value;
      else (table[key] as Column).set(value);
    }
    this.stored = [];
  }

  /** Moves in, and takes this many of the table's rows. */
  use(table: Table, rows: number): void {
    this.moveIn();
    this.rows.set(table, rows);
    fit(table, rows);
  }

  private moveOut(): void {
    for (const [table, rows] of this.rows) {
      for (const [key, value] of Object.entries(table)) {
        this.stored.push([table, key, typeof value === 'number' ? value : value.slice(0, rows)]);
      }
    }
  }
}
