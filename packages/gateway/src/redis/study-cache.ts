import type { Study } from '@shoptwin/core/forecast/study.js';
import type { Thread } from '@shoptwin/core/workers/thread.js';
import type { Redis } from 'ioredis';
import { deserialize } from 'node:v8';

export interface CachedStudy {
  /** What the threads know it by. */
  id: number;
  /** Undefined if its client has withdrawn it. */
  study: Promise<Study | undefined>;
  openOn: Set<Thread>;
  users: number;
  dropped: boolean;
}

/** The most studies that are kept with no batch in hand. Each holds a plant on every thread. */
const MOST_IDLE = 4;

/** Negative, as the threads are shared with this process's own forecasts, which count up from 0. */
let lastId = 0;

/** The studies that a worker has fetched, by key, the least recently used first. */
export class StudyCache {
  private readonly entries = new Map<string, CachedStudy>();

  constructor(private readonly redis: Redis) {}

  async using<Result>(key: string, use: (entry: CachedStudy) => Promise<Result>): Promise<Result> {
    const entry = this.entries.get(key) ?? this.fetch(key);
    this.entries.delete(key);
    this.entries.set(key, entry);
    entry.users++;
    try {
      return await use(entry);
    } finally {
      entry.users--;
      const idle = [...this.entries].filter(([, { users }]) => users === 0);
      for (const [stale] of idle.slice(0, -MOST_IDLE)) this.drop(stale);
    }
  }

  /** Forgets the studies that have left Redis, which stops any work on them. */
  async sweep(): Promise<void> {
    await Promise.all(
      [...this.entries.keys()].map(async (key) => (await this.redis.exists(key)) || this.drop(key)),
    );
  }

  clear(): void {
    for (const key of this.entries.keys()) this.drop(key);
  }

  private fetch(key: string): CachedStudy {
    const study = this.redis
      .getBuffer(key)
      .then((bytes) => (bytes ? (deserialize(bytes) as Study) : undefined));
    return { id: --lastId, study, openOn: new Set(), users: 0, dropped: false };
  }

  private drop(key: string): void {
    const entry = this.entries.get(key);
    if (!entry) return;
    this.entries.delete(key);
    entry.dropped = true;
    for (const { runner } of entry.openOn) void runner.close(entry.id);
  }
}
