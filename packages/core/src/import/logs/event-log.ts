import type { TimeUnit } from '../../model/time.js';

/** What a column of a log can be used as. */
export const ROLES = [
  'job',
  'product',
  'activity',
  'machine',
  'start',
  'end',
  'duration',
  'timestamp',
  'lifecycle',
  'released',
  'due',
] as const;
export type Role = (typeof ROLES)[number];

/** Why a row's work ended, as `EventLog.outcome` gives it. */
export const OUTCOMES = { finished: 0, suspended: 1, aborted: 2 } as const;

/** A row for each operation, in the file's order. Instants are milliseconds since 1970, and NaN where unknown. */
export interface EventLog {
  size: number;
  /** Positions in the lists of `names`; -1 for a product or machine that the row does not give, or an order's activity. */
  job: Int32Array;
  product: Int32Array;
  activity: Int32Array;
  machine: Int32Array;
  /** Open work has no end. Work of which only the finish was logged has no start. A row with neither is an order. */
  start: Float64Array;
  end: Float64Array;
  /**
   * Only in a log that suspends or aborts work: one of `OUTCOMES` for each row that has an end.
   * Suspended work has a row for each stretch, so that no row covers a pause.
   */
  outcome?: Uint8Array;
  released: Float64Array;
  due: Float64Array;
  names: Record<'job' | 'product' | 'activity' | 'machine', string[]>;
  /** The header of the column that was taken for each role. */
  columns: Partial<Record<Role, string>>;
  /** For a log whose times are plain numbers, their unit. They count from 1970. */
  timeUnit?: TimeUnit;
  /** Each thing that was assumed, merged or left out, with how many rows it touched. */
  notes: string[];
}
