import { END, label, own, parent, period, required, START } from './common.js';
import { column, type Table } from './table.js';

export const calendars: Table = {
  name: 'Calendars',
  also: 'calendar, 日历',
  about: 'A row for each calendar. Without it, the calendars are those that the shifts name.',
  rows: 'model.calendars[Calendar]',
  columns: [own('Calendar'), label('Calendar')],
};

export const shifts: Table = {
  name: 'Shifts',
  also: 'shift, working hours, 班次',
  about: 'A row for each shift of a calendar.',
  rows: 'model.calendars[Calendar].shifts[]',
  implies: true,
  columns: [
    parent('Calendar'),
    label(undefined, 'shift, shift name, 班次'),
    column(
      'Days',
      'days',
      'weekdays',
      'The days on which it starts, as in Mon-Fri or Sat, Sun.',
      'day, weekday, weekdays, 星期, 工作日',
      required,
    ),
    column('Start', 'start', 'clock', 'A time of day.', START, required),
    column('End', 'end', 'clock', 'On the next day, unless it is after the start.', END, required),
    column('Breaks', 'breaks', 'breaks', 'As in 10:00-10:15, 12:00-12:30.', 'break, 休息, 休息时间'),
  ],
};

export const holidays: Table = {
  name: 'Holidays',
  also: 'holiday, 节假日, 假日, 假期',
  about: 'Dates on which no shift starts.',
  rows: 'model.calendars[Calendar].holidays[]',
  shared: true,
  columns: [
    { ...parent('Calendar', 'If no row names one, every calendar.'), required: undefined },
    column('Date', '', 'date', 'One day.', 'day, holiday, 日期', required),
  ],
};

export const overtime: Table = {
  name: 'Overtime',
  also: 'extra shifts, 加班',
  about: 'Working time outside the shifts.',
  rows: 'model.calendars[Calendar].overtime[]',
  columns: [parent('Calendar'), ...period],
};
