import { flowOf } from '../model/flow.js';
import { stepIndex } from '../model/route.js';
import type { ProductSpec } from '../model/schema.js';
import type { StepEvent } from './events.js';
import type { Verdict } from './fault.js';
import type { Floor, JobRecord } from './floor.js';
import { reconcileMachine } from './machine-events.js';
import type { Outcomes } from './outcomes.js';
import { isOnServer, placed } from './state.js';

/** Puts the job where an event at this position of its route says. Returns what it had to overrule to do so. */
export function settle(
  floor: Floor,
  outcomes: Outcomes,
  record: JobRecord,
  event: StepEvent,
  product: ProductSpec,
  position: number,
): Verdict {
  const { type, step, machine, operator, agv, at: since } = event;
  const at = Date.parse(since);
  const before = record.job;
  // A job that turns up before its planned release has been released.
  const released = before.status === 'planned' && Date.parse(before.released ?? '') > at ? since : undefined;
  const done = type === 'finished' || type === 'blocked';
  const sameStep = step === before.step;
  outcomes.lift(record, at, sameStep && (before.status === 'setup' ? type === 'started' : done));

  const keepsWork = before.status === 'processing' || before.status === 'queued';
  if (!sameStep || !keepsWork || machine === undefined || (type !== 'queued' && type !== 'started'))
    record.worked = 0;
  record.interrupted = record.worked > 0;
  const sentBack = done
    ? event.next !== undefined && stepIndex(product, event.next) <= position
    : position <= (record.lastFinished ?? -1) &&
      (before.machine === undefined || before.status === 'blocked');
  if (sentBack) floor.history.amendWork(before.id, undefined, () => ({ reworked: true }));
  if (done && record.lastFinished !== position) floor.handling.noteFinished(before, position);
  if (done) record.lastFinished = position;

  if (type === 'finished') {
    const worker = floor.machines.get(machine ?? '');
    if (worker && !worker.down) worker.observed = Math.max(worker.observed, at);
    const next =
      product.route[
        event.next === undefined ? flowOf(product).usualAfter(position) : stepIndex(product, event.next)
      ];
    const tentative = (event.next === undefined && next?.chance < 1) || undefined;
    if (next)
      floor.place(
        record,
        placed(before, { released, status: 'queued', step: next.id, since, tentative }),
        at,
      );
    else outcomes.depart(placed(before, { released, status: 'planned' }), at, position);
    return undefined;
  }
  const status = type !== 'started' ? type : machine === undefined ? 'away' : 'processing';
  const job = placed(before, { released, status, step, machine, since, operator, agv, next: event.next });
  if (status === 'blocked' && position === product.route.length - 1)
    job.next ??= product.route[flowOf(product).blockedAfter(position)].id;
  floor.place(record, job, at);
  return isOnServer(job) ? reconcileMachine(floor, machine!, event, at) : undefined;
}
