import * as v from 'valibot';
import { flag, object, oneOf } from '../../model/fields.js';
import { TIME_UNITS, type TimeUnit } from '../../model/time.js';
import { readOptionFields } from '../files/options.js';
import type { ReadOptions } from '../files/sheet.js';

export interface TableOptions extends ReadOptions {
  /** For tables that state none. */
  timeUnit?: TimeUnit;
  /** Reads the model alone. */
  withoutState?: boolean;
  /** That a database in WAL mode has no rows in a `-wal` file, which cannot be seen from here. */
  checkpointed?: boolean;
}

export const tableOptionsSchema = object({
  ...readOptionFields,
  timeUnit: v.optional(oneOf(TIME_UNITS)),
  withoutState: v.optional(flag),
  checkpointed: v.optional(flag),
});
