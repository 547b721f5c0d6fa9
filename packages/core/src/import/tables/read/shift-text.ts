/** The spellings of a shift's days and times. Each function gives undefined for text that it cannot read. */
import type { ShiftSpec } from '../../../model/calendar-schema.js';
import { MILLISECONDS } from '../../../model/time.js';
import { WEEKDAYS } from '../../../model/zone.js';
import { parseClock } from '../../files/clock.js';
import { splitNames } from '../text.js';
import { Names } from './names.js';

const ENGLISH = [
  'monday',
  'tuesday,tues',
  'wednesday',
  'thursday,thur,thurs',
  'friday',
  'saturday',
  'sunday',
];
const CHINESE = ['一', '二', '三', '四', '五', '六', '日天'];
const TO = /\s*(?:[-–—~～至到]|\bto\b)\s*/gi;

const days = new Names(
  WEEKDAYS.map((day, d) => {
    const chinese = [...CHINESE[d]].map((name) => `${name},周${name},星期${name}`);
    return [d, [day, day.slice(0, 2), ENGLISH[d], d + 1, ...chinese].join()];
  }),
);
const runs = new Names([
  ['mon-sun', 'daily, every day, all, 每天'],
  ['mon-fri', 'weekdays, workdays, 工作日'],
  ['sat-sun', 'weekend, weekends, 周末'],
]);

export function parseWeekdays(text: string): string[] | undefined {
  const found: string[] = [];
  for (const item of (runs.find(text) ?? text)
    .replace(TO, '-')
    .split(/[\s,;，；、/]+/)
    .filter(Boolean)) {
    const ends = item.split('-').map((name) => days.find(name));
    if (ends.length > 2 || ends.includes(undefined)) return undefined;
    const [first, last = first] = ends as number[];
    for (let d = 0; d <= (last - first + 7) % 7; d++) found.push(WEEKDAYS[(first + d) % 7]);
  }
  return found;
}

export function parseTimeOfDay(text: string): string | undefined {
  if (/^\d\d?:\d\d(:00)?$/.test(text)) return text;
  // A time cell that has lost its format is a share of the day.
  const isShare = /^0([.,]\d+)?$/.test(text);
  const clock = isShare
    ? { date: '', time: Math.round(Number(text.replace(',', '.')) * 86_400) * MILLISECONDS.s }
    : parseClock(text.normalize('NFKC'));
  const minutes = clock?.date === '' && clock.offset === undefined ? clock.time / MILLISECONDS.min : NaN;
  if (!Number.isInteger(minutes)) return undefined;
  return [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, '0')).join(':');
}

export function parseBreaks(text: string): ShiftSpec['breaks'] | undefined {
  const spans = splitNames(text).map((span) => span.split(TO).map(parseTimeOfDay));
  if (spans.some((ends) => ends.length !== 2 || ends.includes(undefined))) return undefined;
  return spans.map(([start, end]) => ({ start: start!, end: end! }));
}
