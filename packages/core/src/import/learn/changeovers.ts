/**
 * Setups and handling that a log leaves out show as pauses before starts. So do waits that belong to the job. But a
 * machine changes over however long its queue is, while a job's wait passes as it queues.
 */
import { mean, quantile } from 'd3-array';

/** Each kind of start must have been seen this often. */
const FEWEST = 8;
/** With a queue, a machine that changes over pauses at least this share as long as it does for a lone job. */
const UNDIMINISHED = 0.5;

export interface Start {
  /** The working time for which the job was ready and a server free. */
  pause: number;
  /** The other jobs that were waiting. */
  others: number;
  /** Whether the job had been ready while the machine was busy. */
  queued: boolean;
}

/** The longest pause that is only a changeover; 0 for a machine that has none. */
export function longestChangeover(starts: readonly Start[], usualTime: number): number {
  const [lone, busy] = [
    starts.filter(({ queued, others }) => !queued && others === 0),
    starts.filter(({ queued, others }) => queued && others > 0),
  ].map((some) => some.map(({ pause }) => pause));
  if (busy.length < FEWEST || lone.length < FEWEST) return 0;
  const longest = 1.5 * quantile([...lone, ...busy], 0.95)!;
  return mean(busy)! >= UNDIMINISHED * mean(lone)! && longest <= 3 * usualTime ? longest : 0;
}
