/**
 * What clients and workers leave in Redis for each other. A client stores a study once, and queues batches that
 * name it. A worker pushes each batch's answer onto the client's list. Studies and answers are in V8's format,
 * which keeps every bit of a number, and `undefined`.
 */
import type { Problem } from '@shoptwin/core';
import type { Redis } from 'ioredis';

export const PREFIX = 'shoptwin';
/** Milliseconds between signs of life. */
export const BEAT = 1000;
/** Milliseconds of silence after which a worker is taken for dead, and its batches go to others. */
export const SILENCE = 4000;
/** Milliseconds for which a key outlasts the last process that renewed it. */
export const LEASE = 60_000;

/** A job's data. `study` and `answers` are keys. */
export interface Batch {
  study: string;
  answers: string;
  first: number;
  count: number;
}

/** The sums are of this batch alone, so that one which runs twice can be counted once. */
export type Outcome =
  { rows: Float64Array; sums: Float64Array } | { problems: readonly Problem[] } | { failure: string };

export interface Answer {
  job: string;
  outcome: Outcome;
}

export function keyOf(...parts: (string | number)[]): string {
  return [PREFIX, ...parts].join(':');
}

/** What BullMQ keeps for a queue of plain jobs, besides the jobs. It gives none of them an expiry. */
export function queueKeys(queue: string): string[] {
  return ['meta', 'id', 'events', 'marker', 'wait', 'active', 'stalled'].map((name) => keyOf(queue, name));
}

const RENEW = `
  local found = {}
  for k, key in ipairs(KEYS) do found[k] = redis.call('PEXPIRE', key, ${LEASE}) end
  return found`;

/** Gives each key a new lease, and says with 1 or 0 whether it was there. */
export function renew(redis: Redis, keys: string[]): Promise<number[]> {
  return redis.eval(RENEW, keys.length, keys) as Promise<number[]>;
}

const ANSWER = `
  if redis.call('EXISTS', KEYS[1]) == 0 then return end
  redis.call('RPUSH', KEYS[2], ARGV[1])
  redis.call('PEXPIRE', KEYS[2], ${LEASE})`;

/** Drops the answer if its study is over, so that a late one leaves nothing behind. */
export async function pushAnswer(redis: Redis, { study, answers }: Batch, answer: Buffer): Promise<void> {
  await redis.eval(ANSWER, 2, study, answers, answer);
}
