export const TIME_UNITS = ['s', 'min', 'h', 'd'] as const;
export type TimeUnit = (typeof TIME_UNITS)[number];

/** The length of each time unit in milliseconds. */
export const MILLISECONDS: Readonly<Record<TimeUnit, number>> = {
  s: 1000,
  min: 60_000,
  h: 3_600_000,
  d: 86_400_000,
};

/** A space may stand for the T, as SQL databases write it. */
export const INSTANT_PATTERN = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)$/;

/** Whether text in the form of an instant names one. `Date.parse` alone reads 30 February as a day in March. */
export function isRealInstant(text: string): boolean {
  if (Number.isNaN(Date.parse(text))) return false;
  const day = Number(text.slice(8, 10));
  return day <= 28 || new Date(text.slice(0, 10)).getUTCDate() === day;
}

/** The last instant whose year has four digits, in milliseconds since 1970. */
export const END_OF_TIME = Date.UTC(9999, 11, 31);

export function toInstant(epochMilliseconds: number): string {
  return new Date(Math.min(Math.round(epochMilliseconds), END_OF_TIME)).toISOString();
}

/** Whether a time is above another by more than rounding. */
export function isAbove(time: number, other: number): boolean {
  return time > other * (1 + 1e-9);
}
