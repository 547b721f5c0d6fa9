import type { Finish } from './result.js';

/** The jobs most likely to be late first, and among equals the one with least slack. Those with no due date follow. */
export function byRisk<Item extends Finish>(jobs: readonly Item[]): Item[] {
  return jobs
    .map((job) => {
      const finish = job.finish ? Date.parse(job.finish.p50) : Number.MAX_SAFE_INTEGER;
      const onTime = job.onTime ?? (job.unfinished > 0 ? 1 - job.unfinished : 2);
      return { job, onTime, order: job.due === undefined ? finish : Date.parse(job.due) - finish };
    })
    .sort((a, b) => a.onTime - b.onTime || a.order - b.order)
    .map(({ job }) => job);
}

/** A job is at risk below this chance of being on time, and likely late below the second. */
export const AT_RISK = 0.9;
const LIKELY_LATE = 0.5;

export function toneOfChance(chance: number): 'good' | 'warn' | 'bad' {
  return chance < LIKELY_LATE ? 'bad' : chance < AT_RISK ? 'warn' : 'good';
}
