import * as v from 'valibot';
import { object, oneOf, parse, text } from '../../model/fields.js';
import { TIME_UNITS, type TimeUnit } from '../../model/time.js';
import { watchFields } from '../../work/options.js';
import { readOptionFields } from '../files/options.js';
import type { ReadOptions } from '../files/sheet.js';
import { ROLES, type Role } from './event-log.js';

export interface LogOptions extends ReadOptions {
  /** The header to take for a role: `Day + Time` for a time in two columns, `''` for none. The rest are found. */
  columns?: Partial<Record<Role, string>>;
  /** Of a workbook. Default: the one sheet that holds a log. */
  sheet?: string;
  /** Of times that are plain numbers. Default: minutes, unless they look like Unix times or a spreadsheet's dates. */
  timeUnit?: TimeUnit;
  signal?: AbortSignal;
  /** In bytes of the file. */
  onProgress?: (progress: { done: number; total: number }) => void;
}

/** The fields of `LogOptions`, to spread into a function's own. */
export const logOptionFields = {
  ...readOptionFields,
  columns: v.optional(object(Object.fromEntries(ROLES.map((role) => [role, v.optional(text)])))),
  sheet: v.optional(text),
  timeUnit: v.optional(oneOf(TIME_UNITS)),
  ...watchFields,
};

export function parseLogOptions(input: unknown): LogOptions {
  return parse('options', object(logOptionFields), input ?? {});
}
