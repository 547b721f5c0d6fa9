export const MILLISECONDS = { s: 1000, min: 60_000, h: 3_600_000, d: 86_400_000 };

export const UNIT_NAMES = { s: 'seconds', min: 'minutes', h: 'hours', d: 'days' };

export const brief = (value) => value.toLocaleString(undefined, { maximumSignificantDigits: 3 });

export const percent = (share) => `${Math.round(100 * share)}%`;

export const counted = (count, one) => `${count.toLocaleString()} ${one}${count === 1 ? '' : 's'}`;

/** Writes the instants of a log: as days, or as times of day in a log of a few days. */
export function clockFor({ from, to }, timeZone) {
  const isShort = Date.parse(to) - Date.parse(from) < 5 * MILLISECONDS.d;
  const fields = isShort
    ? { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' }
    : { month: 'short', day: 'numeric' };
  const format = new Intl.DateTimeFormat(undefined, { ...fields, timeZone });
  return (instant) => format.format(new Date(instant));
}
