import { minutesOf } from '../calendar.js';
import type { Problems } from '../problems.js';
import type { Model } from '../schema.js';

export function checkCalendars(problems: Problems, model: Model): void {
  const { calendars, machines, operators, targets, timeZone } = model;
  if (calendars.length > 0 && timeZone === undefined)
    problems.add('timeZone', 'shifts need a time zone. Add one, such as "Europe/Berlin" or "UTC".');
  calendars.forEach(({ shifts, overtime }, c) => {
    if (shifts.length + overtime.length === 0)
      problems.add(`calendars[${c}].shifts`, 'it is never open. Add a shift.');
    checkPeriods(problems, `calendars[${c}].overtime`, overtime);
    shifts.forEach((shift, s) => {
      const { whole, breaks } = minutesOf(shift);
      breaks.forEach(([, end], b) => {
        if (end <= whole[1]) return;
        const place = `calendars[${c}].shifts[${s}].breaks[${b}]`;
        problems.add(place, `this break is not within its shift, ${shift.start} to ${shift.end}.`);
      });
    });
  });

  const ids = new Set(calendars.map(({ id }) => id));
  machines.forEach(({ calendar, stops }, m) => {
    problems.requireKnown(`machines[${m}].calendar`, calendar, 'a calendar', ids);
    checkPeriods(problems, `machines[${m}].stops`, stops);
  });
  operators.forEach(({ calendar }, o) =>
    problems.requireKnown(`operators[${o}].calendar`, calendar, 'a calendar', ids),
  );
  problems.requireKnown('targets.calendar', targets?.calendar, 'a calendar', ids);
  if (targets?.shift !== undefined && ids.size === 0)
    problems.add('targets.shift', 'the model has no shifts. Add a calendar, or set a target for the day.');
}

function checkPeriods(problems: Problems, place: string, periods: { from: string; to: string }[]): void {
  periods.forEach(({ from, to }, p) => {
    if (Date.parse(from) >= Date.parse(to))
      problems.add(`${place}[${p}].to`, `${to} is not after "from", ${from}.`);
  });
}
