/** Who is using a Redis now. Entries lapse by Redis's clock, so the machines' own need not agree. */
import type { Redis } from 'ioredis';
import { randomUUID } from 'node:crypto';
import { keyOf, queueKeys, renew, SILENCE } from './protocol.js';

/** A client has no threads. */
export interface Member {
  id: string;
  threads: number;
  queues: string[];
}

const ROSTER = keyOf('roster');
const DROP_LAPSED = `
  local time = redis.call('TIME')
  local now = time[1] * 1000 + math.floor(time[2] / 1000)
  redis.call('ZREMRANGEBYSCORE', KEYS[1], 0, now - ${SILENCE})`;
const SIGN = `${DROP_LAPSED}
  redis.call('ZADD', KEYS[1], now, ARGV[1])
  redis.call('PEXPIRE', KEYS[1], ${SILENCE})
  return redis.call('ZRANGE', KEYS[1], 0, -1)`;
const LEAVE = `${DROP_LAPSED}
  redis.call('ZREM', KEYS[1], ARGV[1])
  if redis.call('ZCARD', KEYS[1]) == 0 then redis.call('DEL', unpack(KEYS)) end`;

export class Roster {
  readonly id = randomUUID();
  private readonly entry: string;

  constructor(
    private readonly redis: Redis,
    threads: number,
    /** Those in use, which may grow. The entry lists those that there were at first. */
    private readonly queues: string[],
  ) {
    this.entry = JSON.stringify({ id: this.id, threads, queues } satisfies Member);
  }

  /** Says that this process is alive and its queues are in use, and gives all the members. */
  async sign(): Promise<Member[]> {
    const [entries] = await Promise.all([
      this.redis.eval(SIGN, 1, ROSTER, this.entry) as Promise<string[]>,
      renew(this.redis, this.queues.flatMap(queueKeys)),
    ]);
    return entries.map((entry) => JSON.parse(entry) as Member);
  }

  /** The last to leave deletes its queues. */
  async leave(): Promise<void> {
    const leased = this.queues.flatMap(queueKeys);
    const keys = [ROSTER, ...leased, ...this.queues.map((queue) => keyOf(queue, 'stalled-check'))];
    await Promise.all([renew(this.redis, leased), this.redis.eval(LEAVE, keys.length, ...keys, this.entry)]);
  }
}

export function threadsOn(queue: string, members: readonly Member[]): number {
  return members.reduce((sum, { threads, queues }) => sum + (queues.includes(queue) ? threads : 0), 0);
}
