import * as v from 'valibot';
import {
  described,
  expected,
  id,
  instant,
  list,
  object,
  oneOf,
  optional,
  optionalList,
  text,
} from './fields.js';
import { LIMITS } from './limits.js';
import { isRealInstant } from './time.js';
import { shown } from './wording.js';
import { isTimeZone, WEEKDAYS } from './zone.js';

const notATime = expected('a time of day such as "06:00" or "24:00"');
const timeOfDay = v.pipe(v.string(notATime), v.regex(/^(([01]?\d|2[0-3]):[0-5]\d|24:00)(:00)?$/, notATime));

const notADate = expected('a date such as "2027-12-25"');
const date = v.pipe(
  v.string(notADate),
  v.regex(/^\d{4}-\d\d-\d\d$/, notADate),
  v.check(isRealInstant, ({ input }) => `${shown(input)} is not a real date.`),
);

export const timeZone: v.GenericSchema<string> = v.pipe(
  text,
  v.check(
    isTimeZone,
    ({ input }) => `${shown(input)} is not a time zone. Use a name such as "Europe/Berlin".`,
  ),
);

export const periodFields = { name: optional(text), from: instant, to: instant };

export const shiftFields = {
  name: optional(text),
  days: described(list(oneOf(WEEKDAYS), 1, 7), 'The days on which it starts.'),
  start: timeOfDay,
  end: described(timeOfDay, 'On the next day, unless it is after the start.'),
  breaks: optionalList(object({ start: timeOfDay, end: timeOfDay }), 24),
};

export const calendarSchema = object({
  id,
  name: optional(text),
  shifts: list(object(shiftFields), 0, LIMITS.shifts),
  holidays: described(optionalList(date, LIMITS.dates), 'Dates on which no shift starts.'),
  overtime: described(optionalList(object(periodFields), LIMITS.dates), 'Working time outside the shifts.'),
});

export type CalendarSpec = v.InferOutput<typeof calendarSchema>;
export type ShiftSpec = CalendarSpec['shifts'][number];
