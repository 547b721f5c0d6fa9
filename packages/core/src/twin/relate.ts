import { flowOf } from '../model/flow.js';
import { stepIndex } from '../model/route.js';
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
  const flow = flowOf(product);
  const comesAfter = (finished: number): boolean => finished >= 0 && flow.after(finished).has(position);
  const elsewhere = position < here ? 'behind' : 'leaps';

  if (job.status === 'planned' || (job.status === 'queued' && job.machine === undefined)) {
    const finished = lastFinished ?? (job.status === 'planned' ? -1 : here - 1);
    if (position === finished && type === 'blocked') return 'follows';
    if (position === finished && type === 'finished' && (sameInstant || !comesAfter(finished))) return 'same';
    const known = type === 'queued' && machine === undefined && job.status === 'queued' && !job.tentative;
    if (position === here) return known ? 'same' : 'follows';
    return comesAfter(finished) || flow.from(here).has(position) ? 'follows' : elsewhere;
  }
  if (job.status === 'blocked') {
    if (position === here && (type === 'blocked' || type === 'finished'))
      return sameMachine ? 'same' : 'behind';
    if (comesAfter(here)) return 'follows';
    return position === here ? 'behind' : elsewhere;
  }
  if (position !== here)
    return job.status === 'away' && !sameInstant && comesAfter(here) ? 'follows' : elsewhere;
  if (isAtWork(job) || job.status === 'away') {
    if (!sameMachine || type === 'queued' || type === 'moving') return 'leaps';
    if (job.status === 'setup') return type === 'setup' ? 'same' : 'follows';
    if (type === 'setup') return 'behind';
    return type === 'started' ? 'same' : 'follows';
  }
  return type === job.status && machine === job.machine ? 'same' : 'follows';
}
