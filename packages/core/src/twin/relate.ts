import { firstCertain, reworkIndex, stepIndex } from '../model/route.js';
import type { ProductSpec } from '../model/schema.js';
import type { StepEvent } from './events.js';
import type { JobRecord } from './floor.js';
import { isAtWork } from './state.js';

/** How an event stands to where its job is: its natural next move, no move, a step back, or a leap. */
export function relate(
  { type, machine }: StepEvent,
  position: number,
  { job, lastFinished }: JobRecord,
  product: ProductSpec,
  sameInstant: boolean,
): 'follows' | 'same' | 'behind' | 'leaps' {
  const here = Math.max(0, stepIndex(product, job.step));
  const sameMachine = machine === undefined || machine === job.machine;
  const reachedFrom = (first: number): boolean =>
    position >= first && position <= firstCertain(product, first);
  const reworkedFrom = (finished: number): boolean =>
    finished >= 0 && position === reworkIndex(product, finished);
  const elsewhere = position < here ? 'behind' : 'leaps';

  if (job.status === 'planned' || (job.status === 'queued' && job.machine === undefined)) {
    const finished = lastFinished ?? (job.status === 'planned' ? -1 : here - 1);
    if (position === finished && type === 'blocked') return 'follows';
    if (position === finished && type === 'finished' && (sameInstant || !reworkedFrom(finished)))
      return 'same';
    const known = type === 'queued' && machine === undefined && job.status === 'queued' && !job.tentative;
    if (position === here) return known ? 'same' : 'follows';
    return reachedFrom(here) || reworkedFrom(finished) ? 'follows' : elsewhere;
  }
  if (job.status === 'blocked') {
    if (position === here && (type === 'blocked' || type === 'finished'))
      return sameMachine ? 'same' : 'behind';
    if (reachedFrom(here + 1) || reworkedFrom(here)) return 'follows';
    return position === here ? 'behind' : elsewhere;
  }
  if (position !== here) return elsewhere;
  if (isAtWork(job) || job.status === 'away') {
    if (!sameMachine || type === 'queued' || type === 'moving') return 'leaps';
    if (job.status === 'setup') return type === 'setup' ? 'same' : 'follows';
    if (type === 'setup') return 'behind';
    return type === 'started' ? 'same' : 'follows';
  }
  return type === job.status && machine === job.machine ? 'same' : 'follows';
}
