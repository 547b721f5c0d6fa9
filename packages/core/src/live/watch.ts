/** What is known of one machine from its tags, and the events that follow. Times are in milliseconds since 1970. */
import { toInstant } from '../model/time.js';
import type { TwinEvent } from '../twin/events.js';
import { withoutGaps } from '../twin/state.js';
import type { Counter } from './counter.js';
import type { Says } from './mapping-schema.js';
import type { Skew } from './stamps.js';

/** One topic, as one rule reads it. */
export interface Tag {
  topic: string;
  /** The source's own time of its last value. */
  stamp?: number;
  /** For a status: what it says, and whether it can tell working from idle. */
  says?: Says;
  isMain?: boolean;
  counter?: Counter;
  isUnknown?: boolean;
}

/** Plain data, so that it can be stored. */
export interface Watch extends Skew {
  id: string;
  /** By what the rule reads, and the topic. */
  tags: Record<string, Tag>;
  /** By our clock. */
  heardAt: number;
  isStale?: boolean;
  /** As its last message said. */
  isMinded?: boolean;
  /** What the twin has been told, and a change that has yet to hold long enough. */
  status?: Says;
  change?: { status: Says; at: number; noticedAt: number };
  job?: string;
  product?: string;
}

export interface Telling {
  events: TwinEvent[];
  infers: boolean;
  /** How long a status must hold. */
  settle: number;
}

/** Of several tags, the gravest counts. So "executing" and "not in production mode" make idle. */
const BY_GRAVITY: Says[] = ['down', 'idle', 'working', 'ok'];

function statusOf({ tags }: Watch): Says | undefined {
  const said = Object.values(tags).flatMap(({ says, isUnknown }) => (isUnknown ? [] : says));
  return BY_GRAVITY.find((status) => said.includes(status));
}

/** Whether the tags that tell what it is doing are unknown; or with none of those, all that it has. */
export function isInTheDark({ tags }: Watch): boolean {
  const all = Object.values(tags);
  const main = all.filter(({ isMain }) => isMain);
  return main.length > 0
    ? main.some(({ isUnknown }) => isUnknown)
    : all.length > 0 && all.every(({ isUnknown }) => isUnknown);
}

export function setStale(watch: Watch, isStale: boolean, at: number, { events }: Telling): void {
  if (isStale === (watch.isStale ?? false)) return;
  watch.isStale = isStale;
  events.push({ type: isStale ? 'stale' : 'heard', at: toInstant(at), machine: watch.id });
}

/** Call it when a status tag has changed, and before that `settleBy`. */
export function noteStatus(watch: Watch, at: number, now: number, telling: Telling): void {
  const status = isInTheDark(watch) ? undefined : statusOf(watch);
  if (status === undefined || status === watch.status) return void (watch.change = undefined);
  if (status !== watch.change?.status) watch.change = { status, at, noticedAt: now };
  if (watch.status === undefined || telling.settle === 0) tellChange(watch, telling);
}

/** Tells a change that has held long enough, by the source's time `at` or by ours. */
export function settleBy(watch: Watch, at: number, now: number, telling: Telling): void {
  const { change } = watch;
  if (change && Math.max(at - change.at, now - change.noticedAt) >= telling.settle)
    tellChange(watch, telling);
}

/** It is told with the time at which it began. */
export function tellChange(watch: Watch, { events, infers }: Telling): void {
  const { id: machine, status: before, change, job, product } = watch;
  if (!change) return;
  const { status } = change;
  const at = toInstant(change.at);
  [watch.status, watch.change] = [status, undefined];
  // With no counter, the end of a cycle is the end of a job.
  const hasCounter = Object.values(watch.tags).some(({ counter }) => counter);
  if (infers && before === 'working' && status === 'idle' && !hasCounter)
    events.push({ type: 'produced', at, machine });
  if (infers && (status === 'working' || status === 'idle'))
    events.push(
      status === 'idle'
        ? { type: status, at, machine }
        : withoutGaps({ type: status, at, machine, job, product }),
    );
  else if (status === 'down') events.push({ type: 'down', at, machine });
  else if (before === 'down' || before === undefined) events.push({ type: 'up', at, machine });
}
