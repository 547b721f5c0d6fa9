import { stepIndex } from '../model/catalogue.js';
import type { ProductSpec } from '../model/schema.js';
import type { StepEvent } from './events.js';
import type { JobState } from './state.js';

/** How an event stands to where its job is: its natural next move, no move, a step back, or a leap. */
export function relate(
  { type, machine }: StepEvent,
  position: number,
  job: JobState,
  product: ProductSpec,
): 'follows' | 'same' | 'behind' | 'leaps' {
  const ahead = position - Math.max(0, stepIndex(product, job.step));
  const sameMachine = machine === undefined || machine === job.machine;
  if (ahead === -1 && job.status === 'queued' && job.machine === undefined) {
    if (type === 'blocked') return 'follows';
    if (type === 'finished') return 'same';
  }
  if (ahead < 0) return 'behind';
  if (job.status === 'blocked') {
    if (ahead === 0) return sameMachine && (type === 'blocked' || type === 'finished') ? 'same' : 'behind';
    return ahead === 1 ? 'follows' : 'leaps';
  }
  if (ahead > 0) return 'leaps';
  if (job.status === 'processing') {
    if (!sameMachine || type === 'queued') return 'leaps';
    return type === 'started' ? 'same' : 'follows';
  }
  return job.status === 'queued' && type === 'queued' && machine === job.machine ? 'same' : 'follows';
}
