/** The spellings of a time of day. */
import { MILLISECONDS } from '../../model/time.js';

const { s: SECOND, min: MINUTE, h: HOUR, d: DAY } = MILLISECONDS;

export interface Clock {
  /** The text before the time, which should be its date. */
  date: string;
  /** Milliseconds since midnight; NaN for a time that does not exist. */
  time: number;
  /** Milliseconds ahead of UTC, if the text says. */
  offset?: number;
}

const FRACTION = String.raw`(?:[.,](\d+))?`;
const HALF = String.raw`\s*(?:([ap])\.?m\.?|uhr)?`;
const OFFSET = String.raw`\s*(z|utc|gmt)?\s*(?:([+-])(\d\d?):?(\d\d)?)?$`;

/** Each has the same groups: date, hour, minute, second, fraction, half of the day, UTC, and the offset's three. */
const FORMS = [
  String.raw`^([^:]*?|\w{9}:)(?<!\d)(\d\d?):(\d\d?)(?::(\d\d?))?`,
  String.raw`^(\d{8}|\d{4}-\d\d-\d\d(?=[t _]))[t _-]?(\d\d)(\d\d)(\d\d)?`,
  String.raw`^(.*?)(?<!\d)(\d\d?)[时時点](?:(\d\d?)分?)?(?:(\d\d?)秒)?`,
  String.raw`^(.{6,}[ -])(\d\d?)\.(\d\d)(?:\.(\d\d))?`,
  String.raw`^(.*\s|)(\d\d?)(?=\s*[ap]\.?m)()()`,
].map((form) => new RegExp(form + FRACTION + HALF + OFFSET, 'i'));

const CHINESE_HALF = /(上午|凌晨|早上|下午|晚上)\s*$/;

/** Splits the time from the end of a text. Undefined where there is none. */
export function parseClock(text: string): Clock | undefined {
  for (const form of FORMS) {
    const match = form.exec(text);
    if (match) return clockOf(match);
  }
  return undefined;
}

function clockOf(match: RegExpExecArray): Clock | undefined {
  let date = match[1]!;
  let half = match[6]?.toLowerCase();
  const chinese = CHINESE_HALF.exec(date);
  if (chinese) [date, half] = [date.slice(0, chinese.index), /下|晚/.test(chinese[0]) ? 'p' : 'a'];
  const hour = Number(match[2]);
  const minute = Number(match[3] ?? 0);
  const second = Number(match[4] ?? 0);
  const fraction = match[5];
  // Only seconds have a fraction. 24:00.0 is what a spreadsheet leaves of a timestamp.
  if (fraction !== undefined && match[4] === undefined) return undefined;
  const hours = half === undefined ? hour : (hour % 12) + (half === 'p' ? 12 : 0);
  const milliseconds = fraction ? Math.round((Number(fraction) / 10 ** fraction.length) * SECOND) : 0;
  const time = hours * HOUR + minute * MINUTE + second * SECOND + milliseconds;
  const offset = match[8]
    ? Number(match[9]) * HOUR + Number(match[10] ?? 0) * MINUTE
    : match[7]
      ? 0
      : undefined;
  const real =
    minute < 60 &&
    second < 60 &&
    time <= DAY &&
    !(half === 'a' && hour > 12) &&
    hour <= 24 &&
    (offset ?? 0) <= 14 * HOUR;
  return { date, time: real ? time : NaN, offset: match[8] === '-' ? -offset! : offset };
}
