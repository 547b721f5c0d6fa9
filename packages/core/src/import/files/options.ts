import * as v from 'valibot';
import { timeZone } from '../../model/calendar-schema.js';
import { oneOf, text } from '../../model/fields.js';
import { shown } from '../../model/wording.js';

function isEncoding(name: string): boolean {
  try {
    return Boolean(new TextDecoder(name));
  } catch {
    return false;
  }
}

const encoding = v.pipe(
  text,
  v.check(
    isEncoding,
    ({ input }) => `${shown(input)} is not an encoding. Use a name such as "gbk" or "windows-1252".`,
  ),
);

/** The fields of `ReadOptions`, to spread into a function's own. */
export const readOptionFields = {
  encoding: v.optional(encoding),
  zone: v.optional(timeZone),
  dateOrder: v.optional(oneOf(['dmy', 'mdy', 'ymd'])),
  decimal: v.optional(oneOf(['.', ','])),
};
