import { shown } from '../model/wording.js';
import type { EventOf } from './events.js';
import { late, type Verdict } from './fault.js';
import type { Floor } from './floor.js';
import { notInShop } from './outcomes.js';
import { isAtWork, withoutGaps } from './state.js';

/** Stops or restarts the work on a job that keeps its place on a machine. Its operator leaves when it pauses. */
export function setPaused(floor: Floor, event: EventOf<'paused' | 'resumed'>, at: number): Verdict {
  const { type, job: id } = event;
  const record = floor.jobs.get(id);
  if (!record) return notInShop(id);
  if (at < Math.max(record.observed, record.pauseObserved)) return late(type, id, event.at);
  const { job } = record;
  if (!isAtWork(job)) return ['contradictory', `${shown(id)} is ${type}, but no machine is working on it.`];

  record.pauseObserved = at;
  const change =
    type === 'paused'
      ? { paused: true, operator: undefined }
      : { paused: undefined, operator: event.operator ?? job.operator };
  if (change.paused === (job.paused || undefined) && change.operator === job.operator)
    return ['repeated', `${shown(id)} was ${type} already.`];
  floor.stopWork(record, at);
  Object.assign(record, { job: withoutGaps({ ...job, ...change }), interrupted: true });
  floor.startWork(record, at);
  return undefined;
}
