import { MILLISECONDS } from '@shoptwin/core/model/time.js';
import { weekdayOf, type Zone } from '@shoptwin/core/model/zone.js';

const { min: MINUTE, d: DAY } = MILLISECONDS;
const MINUTES = [1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720];
const DAYS = [1, 7, 14, 28, 91, 182, 364];

/** Round instants on the wall clock, no closer than `gap`: those that begin days, and those within them. */
export function ticksOf(
  from: number,
  to: number,
  gap: number,
  zone: Zone,
): { days: number[]; times: number[] } {
  // A single day can be named by its weekday alone, in less room.
  const dayStep = DAYS.find((days) => days * DAY >= (days === 1 ? 0.45 : 1.6) * gap) ?? DAYS.at(-1)!;
  const minuteStep = MINUTES.find((minutes) => minutes * MINUTE >= gap);
  const days: number[] = [];
  const times: number[] = [];
  // Weeks begin on Mondays, and so does this count.
  const monday = -weekdayOf(0);
  const first = monday + Math.floor((zone.dayOf(from) - monday) / dayStep) * dayStep;
  for (let day = first, last = zone.dayOf(to); day <= last; day += dayStep) {
    days.push(zone.instantOf(day));
    for (let minute = 0; minuteStep && minute < 1440; minute += minuteStep) {
      const roughly = days.at(-1)! + minute * MINUTE;
      if (roughly > from - 61 * MINUTE && roughly < to + 61 * MINUTE) times.push(zone.instantOf(day, minute));
    }
  }
  return { days, times };
}
