/** The spellings of a day. Days are counted since 1970, and NaN is one that does not exist. */
import { MILLISECONDS } from '../../model/time.js';

const DAY = MILLISECONDS.d;
/** 31 December 9999. */
export const LAST_SERIAL = 2_958_465;

export interface DayReadings {
  dmy: number;
  mdy: number;
  /** With points, as in 03.04.2027, the day comes first unless the table shows otherwise. */
  dotted?: boolean;
}

/** English and German, each known by any start of three letters or more. */
const MONTHS = [
  'january januar jänner',
  'february februar',
  'march märz maerz mrz',
  'april',
  'may mai',
  'june juni',
  'july juli',
  'august',
  'september',
  'october oktober',
  'november',
  'december dezember',
].map((names) => names.split(' '));

const WEEKDAY =
  /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?|^(mo|di|mi|do|fr|sa|so)([a-z]*(tag|woch))?\b\.?,?|\(?(星期|周).\)?/;
const YEAR_FIRST =
  /^(\d{4}|\d\d(?=\s*年))\s*[-/.年]\s*(\d\d?)\s*[-/.月]\s*(\d\d?)\s*[日号.]?$|^(\d{4})(\d\d)(\d\d)$/;
const YEAR_LAST = /^(\d\d?)([-/.])\s*(\d\d?)\2\s*(\d{4}|\d\d)$/;

/** Undefined for text that is not in the form of a date. */
export function parseDay(spelled: string, shortYearFirst = false): DayReadings | undefined {
  const text = spelled
    .toLowerCase()
    .replace(WEEKDAY, '')
    .replace(/(t|,|_|-|\sat|\sum)?\s*$/, '')
    .trim();
  const yearFirst = YEAR_FIRST.exec(text)?.slice(1).filter(Boolean);
  if (yearFirst) return certain(dayOf(yearFirst[0]!, Number(yearFirst[1]), Number(yearFirst[2])));
  const [, first, separator, second, year] = YEAR_LAST.exec(text) ?? [];
  if (year === undefined) return withMonthName(text);
  const [a, b] = [Number(first), Number(second)];
  if (shortYearFirst && year.length === 2) return certain(dayOf(first!, b, Number(year)));
  return { dmy: dayOf(year, b, a), mdy: dayOf(year, a, b), dotted: separator === '.' };
}

/** Whether dates such as 27/03/04 would, with the year last, fall in more years than days of the month. */
export function seemYearFirst(dates: Iterable<string>): boolean {
  const fields = [...dates].map((text) => /^(\d\d)[-/.]\d\d?[-/.](\d\d)(?!\d)/.exec(text));
  const [firsts, lasts] = [1, 2].map((field) => new Set(fields.map((match) => match?.[field])).size);
  return lasts! > firsts!;
}

/** 4 March 2027, 04-Mar-27, March 4th, 2027 or 2027-Mar-04. */
function withMonthName(text: string): DayReadings | undefined {
  const words = text.replace(/(?<=\d)(st|nd|rd|th)\b/, '').match(/\p{L}+|\d+/gu) ?? [];
  const name = words.find((word) => /^\p{L}{3}/u.test(word));
  const month = 1 + MONTHS.findIndex((names) => name && names.some((known) => known.startsWith(name)));
  const numbers = words.filter((word) => /^\d/.test(word));
  if (words.length !== 3 || numbers.length !== 2 || month === 0) return undefined;
  const [day, year] = numbers[0]!.length === 4 ? numbers.reverse() : numbers;
  return /^(\d\d){1,2}$/.test(year!) ? certain(dayOf(year!, month, Number(day))) : undefined;
}

function certain(day: number): DayReadings {
  return { dmy: day, mdy: day };
}

/** A year of two digits is from 1970 to 2069. */
function dayOf(digits: string, month: number, day: number): number {
  const year = Number(digits) + (digits.length > 2 ? 0 : Number(digits) < 70 ? 2000 : 1900);
  const date = new Date(Date.UTC(year, month - 1, day));
  const real =
    date.getUTCFullYear() === year && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return real ? date.getTime() / DAY : NaN;
}

/** Spreadsheets count days from 30 December 1899, or from 1 January 1904. */
export function wallOfSerial(serial: number, from1904 = false): number {
  return Math.round((serial - (from1904 ? 24_107 : 25_569)) * DAY);
}
