/** Zones and calendars against Temporal, in zones with half hours, two-hour changes and changes at midnight. */
import { Temporal } from 'temporal-polyfill';
import { describe, expect, test } from 'vitest';
import { Calendar } from './calendar.js';
import { weekdayOf, WEEKDAYS, Zone } from './zone.js';

const [MINUTE, DAY] = [60_000, 86_400_000];
const dateOf = (day) => Temporal.PlainDate.from('1970-01-01').add({ days: day });
const range = (first, end, step = 1) =>
  Array.from({ length: Math.ceil((end - first) / step) }, (_, i) => first + i * step);

const SHIFTS = [
  {
    name: 'Night',
    days: [...WEEKDAYS],
    start: '22:00',
    end: '06:00',
    breaks: [{ start: '01:45', end: '02:15' }],
  },
  { name: 'Day', days: ['mon', 'sun'], start: '05:00', end: '13:30', breaks: [] },
  { name: 'Late', days: ['fri', 'sat'], start: '18:00', end: '24:00', breaks: [] },
];
/** The same, in minutes from midnight, by Temporal's day of the week. */
const WORKING = [
  [[1, 2, 3, 4, 5, 6, 7], 1320, 1545],
  [[1, 2, 3, 4, 5, 6, 7], 1575, 1800],
  [[1, 7], 300, 810],
  [[5, 6], 1080, 1440],
];

describe.each([
  ['Europe/Berlin', 2],
  ['Australia/Lord_Howe', 2],
  ['America/Santiago', 2],
  ['America/St_Johns', 2],
  ['America/Havana', 2],
  ['Pacific/Chatham', 2],
  ['Antarctica/Troll', 2],
  ['Asia/Kolkata', 0],
  ['Pacific/Kiritimati', 0],
  ['Pacific/Pago_Pago', 0],
  ['UTC', 0],
])('%s', (name, changeCount) => {
  const zone = new Zone(name);
  const wallAt = (instant) => Temporal.Instant.fromEpochMilliseconds(instant).toZonedDateTimeISO(name);
  const instantOf = (day, minutes) =>
    dateOf(day).toPlainDateTime().add({ minutes }).toZonedDateTime(name).epochMilliseconds;
  const newYear = Date.UTC(2027, 0, 1) / DAY;
  const changes = range(newYear, newYear + 365).filter(
    (day) => wallAt(day * DAY).offset !== wallAt((day + 1) * DAY).offset,
  );
  const awkward = [newYear, ...changes];

  test('wall times near each change', () => {
    expect(changes).toHaveLength(changeCount);
    for (const day of awkward.flatMap((day) => range(day - 2, day + 3))) {
      const minutes = range(0, 1800, 15);
      expect(minutes.map((minute) => zone.instantOf(day, minute))).toEqual(
        minutes.map((minute) => instantOf(day, minute)),
      );
      expect(weekdayOf(day) + 1).toBe(dateOf(day).dayOfWeek);
    }
  });

  test('the day of an instant', () => {
    const instants = awkward
      .flatMap((day) => range((day - 1) * DAY, (day + 2) * DAY, 15 * MINUTE))
      .flatMap((at) => [at - 1, at]);
    expect(instants.map((at) => zone.dayOf(at))).toEqual(
      instants.map((at) => Date.parse(wallAt(at).toPlainDate().toString()) / DAY),
    );
  });

  test.each(awkward)('a calendar around day %d', (day) => {
    const bounds = [(day - 3) * DAY, (day + 5) * DAY];
    const [holiday, extra] = [day + 3, [(day + 3.5) * DAY, (day + 3.75) * DAY]];
    const [from, to] = extra.map((at) => new Date(at).toISOString());
    const spec = {
      id: 'C',
      shifts: SHIFTS,
      holidays: [dateOf(holiday).toString()],
      overtime: [{ from, to }],
    };
    const calendar = new Calendar(spec, zone);
    const worked = range(day - 6, day + 8)
      .filter((one) => one !== holiday)
      .flatMap((one) =>
        WORKING.filter(([days]) => days.includes(dateOf(one).dayOfWeek)).map(([, start, end]) => ({
          start,
          span: [instantOf(one, start), instantOf(one, end)],
        })),
      );

    const instants = range(...bounds, 15 * MINUTE);
    const within = (spans) => instants.map((at) => spans.some(([from, to]) => from <= at && at < to));
    const open = within([extra, ...worked.map(({ span }) => span)]);
    expect(within(calendar.open(bounds))).toEqual(open);
    expect(within(calendar.closed(bounds))).toEqual(open.map((is) => !is));
    expect(instants.map((at) => calendar.open([at, at + 1]).length > 0)).toEqual(open);

    // The night shift's second half is no new shift.
    const starts = worked.filter(({ start }) => start !== 1575).map(({ span }) => span[0]);
    for (const at of range(...bounds, 150 * MINUTE)) {
      expect(calendar.shiftAt(at)).toMatchObject({
        from: Math.max(...starts.filter((start) => start <= at)),
        to: Math.min(...starts.filter((start) => start > at)),
      });
    }
  });
});
