/** A short cut for the spelling that nearly all large exports use. It only declines; errors come the long way. */
import { MILLISECONDS } from '../../model/time.js';
import type { Zone } from '../../model/zone.js';

const { min: MINUTE, d: DAY } = MILLISECONDS;
const FORM =
  /^[12]\d{3}[-/](?:0[1-9]|1[0-2])[-/](?:0[1-9]|[12]\d|3[01])[T ](?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{3})?(?:Z|[+-](?:0\d|1[0-3]):[0-5]\d)?$/;

/** Reads 2027-03-04T10:30:00, with any milliseconds and offset. Undefined for anything else. */
export function quickInstant(text: string, zone: Zone): number | undefined {
  if (!FORM.test(text)) return undefined;
  const year = 100 * pair(text, 0) + pair(text, 2);
  const month = pair(text, 5) - 1;
  const date = pair(text, 8);
  const midnight = Date.UTC(year, month, date);
  if (date > 28 && midnight >= Date.UTC(year, month + 1)) return undefined;
  const hasFraction = text[19] === '.';
  const fraction = hasFraction ? 10 * pair(text, 20) + text.charCodeAt(22) - 48 : 0;
  const time = (60 * pair(text, 11) + pair(text, 14)) * MINUTE + 1000 * pair(text, 17) + fraction;
  const end = hasFraction ? 23 : 19;
  if (text.length === end) return Math.round(zone.instantOf(midnight / DAY, time / MINUTE));
  const offset = text[end] === 'Z' ? 0 : (60 * pair(text, end + 1) + pair(text, end + 4)) * MINUTE;
  return midnight + time + (text[end] === '-' ? offset : -offset);
}

/** The number that two digits make. */
function pair(text: string, at: number): number {
  return 10 * (text.charCodeAt(at) - 48) + text.charCodeAt(at + 1) - 48;
}
