import { MILLISECONDS, type TimeUnit } from '../model/time.js';

/** What the command and the tag plan over unless they are told otherwise: 24 h, after 2 h to warm up. */
export function usualSpan(timeUnit: TimeUnit): { horizon: number; warmup: number } {
  const hour = MILLISECONDS.h / MILLISECONDS[timeUnit];
  return { horizon: 24 * hour, warmup: 2 * hour };
}
