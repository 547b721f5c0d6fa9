export { percent } from '@shoptwin/core/model/wording.js';

const format = (options: Intl.NumberFormatOptions): ((value: number) => string) =>
  new Intl.NumberFormat('en-US', options).format;

const significant = format({ minimumSignificantDigits: 3, maximumSignificantDigits: 3 });
const tenths = format({ maximumFractionDigits: 1 });

export const whole = format({ maximumFractionDigits: 0 });
export const decimal = (value: number): string =>
  Math.abs(value) >= 100 || value === 0 ? whole(value) : significant(value);
export const count = (value: number): string => (value >= 100 ? whole(value) : tenths(value));
export const signed = (value: number): string => (value > 0 ? '+' : '') + decimal(value);

export function labelOf({ id, name }: { id: string; name?: string }): string {
  return name ? `${id} (${name})` : id;
}

/** Writes instants as "2027-03-03 10:00". Swedish dates have that form. */
export function clockIn(timeZone: string): (instant: string) => string {
  const { format } = new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'short' });
  return (instant) => format(Date.parse(instant));
}
