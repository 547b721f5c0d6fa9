import type { Study } from '@shoptwin/core/forecast/study.js';
import type { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { setMaxListeners } from 'node:events';
import { deserialize, serialize } from 'node:v8';
import { nextBeat } from './beat.js';
import { loadLibraries, type Libraries } from './libraries.js';
import type { Settings } from './options.js';
import {
  BEAT,
  keyOf,
  LEASE,
  PREFIX,
  queueKeys,
  renew,
  type Answer,
  type Batch,
  type Outcome,
} from './protocol.js';
import { plainQueue } from './queue-names.js';
import { Roster, threadsOn, type Member } from './roster.js';
import type { Server } from './server.js';

/** A batch that has been queued and not answered. */
interface Awaited {
  queue: string;
  study: string;
  /** Beats in a row at which it had no worker, or was not in Redis. */
  misses: number;
  resolve(outcome: Outcome): void;
  reject(error: Error): void;
}

/** One connection's worth of asking for replications. Any failure of Redis ends it, and `lost` says why. */
export class Client {
  private readonly ending = new AbortController();
  readonly lost = this.ending.signal;
  private readonly queues = new Map<string, Queue<Batch>>();
  private readonly queueNames: string[] = [];
  private readonly studies = new Set<string>();
  private readonly awaited = new Map<string, Awaited>();
  /** Commands that must end before the last clearing up, or they would leave keys behind. */
  private readonly underWay = new Set<Promise<unknown>>();
  private readonly roster: Roster;
  private readonly answers: string;
  private serial = 0;

  static async connect(server: Server, settings: Settings): Promise<Client> {
    const libraries = await loadLibraries();
    const redis = await server.connect(libraries);
    const listener = await server.connect(libraries).catch((error) => {
      redis.disconnect();
      throw error;
    });
    return new Client(server, settings, libraries, redis, listener);
  }

  private constructor(
    private readonly server: Server,
    private readonly settings: Settings,
    private readonly libraries: Libraries,
    private readonly redis: Redis,
    /** Does nothing but wait for answers, which blocks a connection. */
    private readonly listener: Redis,
  ) {
    this.roster = new Roster(redis, 0, this.queueNames);
    this.answers = keyOf('answers', this.roster.id);
    // Every study under way listens, and a plan has several for each thread.
    setMaxListeners(0, this.lost);
    for (const connection of [redis, listener]) connection.on('error', (error) => this.fail(error));
    Promise.all([this.listen(), this.keepWatch()]).catch((error) => this.fail(error));
  }

  /** The threads that serve the queue, once there are any. */
  async awaitThreads(queue: string): Promise<number> {
    for (let misses = 0; ; misses++) {
      this.lost.throwIfAborted();
      const members = await this.attempt(this.roster.sign());
      const threads = threadsOn(queue, members);
      if (threads > 0) return threads;
      if (this.outlastsPatience(misses)) throw this.noWorker(members);
      if (misses === 0) this.settings.onNotice(`Waiting up to ${this.settings.patience} s for a worker.`);
      await nextBeat(this.lost);
    }
  }

  /** Gives the study's key. Commands keep their order, so it can be used at once. */
  store(study: Study): string {
    this.lost.throwIfAborted();
    const key = keyOf('study', this.roster.id, this.serial++);
    this.studies.add(key);
    void this.attempt(this.redis.set(key, serialize(study), 'PX', LEASE));
    return key;
  }

  run(queue: string, study: string, first: number, count: number): Promise<Outcome> {
    const jobId = `${this.roster.id}-${this.serial++}`;
    return new Promise((resolve, reject) => {
      this.lost.throwIfAborted();
      this.awaited.set(jobId, { queue, study, misses: 0, resolve, reject });
      const adding = this.queueNamed(queue).add(
        'batch',
        { study, answers: this.answers, first, count },
        { jobId },
      );
      void this.attempt(adding.then(() => renew(this.redis, [keyOf(queue, jobId), ...queueKeys(queue)])));
    });
  }

  /** Withdraws the study and its batches. Workers drop those that they hold when they find the study gone. */
  discard(study: string): void {
    if (!this.studies.delete(study)) return;
    void this.attempt(this.redis.del(study));
    for (const [jobId, batch] of this.awaited) {
      if (batch.study !== study) continue;
      this.awaited.delete(jobId);
      void this.attempt(this.queueNamed(batch.queue).remove(jobId));
    }
  }

  async close(): Promise<void> {
    this.ending.abort(new Error(`The connection to ${this.server.name} was closed.`));
    this.listener.disconnect();
    for (const study of this.studies) this.discard(study);
    await Promise.allSettled(this.underWay);
    await Promise.allSettled([this.redis.del(this.answers), this.roster.leave()]);
    await Promise.allSettled([...this.queues.values()].map((queue) => queue.close()));
    this.redis.disconnect();
  }

  private queueNamed(name: string): Queue<Batch> {
    if (!this.queues.has(name)) {
      const queue = new this.libraries.Queue<Batch>(name, {
        connection: this.redis,
        prefix: PREFIX,
        defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
        // Nothing reads BullMQ's events.
        streams: { events: { maxLen: 1 } },
      });
      this.queues.set(
        name,
        queue.on('error', (error) => this.fail(error)),
      );
      this.queueNames.push(name);
    }
    return this.queues.get(name)!;
  }

  /** The caller need not wait for it: a failure shows in `lost`. */
  private attempt<Result>(command: Promise<Result>): Promise<Result> {
    const result = command.catch((error) => {
      this.fail(error);
      throw this.lost.reason;
    });
    const forget = (): boolean => this.underWay.delete(result);
    this.underWay.add(result);
    result.then(forget, forget);
    return result;
  }

  private fail(cause: unknown): void {
    this.ending.abort(this.server.error('Lost', cause));
  }

  private async listen(): Promise<void> {
    while (!this.lost.aborted) {
      const popped = await this.listener.blpopBuffer(this.answers, BEAT / 1000);
      if (!popped) continue;
      const { job, outcome } = deserialize(popped[1]) as Answer;
      // Only the first answer to a batch finds it awaited.
      this.awaited.get(job)?.resolve(outcome);
      this.awaited.delete(job);
    }
  }

  /** Renews the leases, and gives up any batch that can no longer be expected. */
  private async keepWatch(): Promise<void> {
    while (await nextBeat(this.lost)) {
      const batches = [...this.awaited];
      const keys = [...batches.map(([jobId, { queue }]) => keyOf(queue, jobId)), ...this.studies];
      const [members, found] = await Promise.all([this.roster.sign(), renew(this.redis, keys)]);
      batches.forEach(([, batch], b) => {
        const hasWorker = threadsOn(batch.queue, members) > 0;
        batch.misses = hasWorker && found[b] ? 0 : batch.misses + 1;
        if (this.outlastsPatience(batch.misses))
          batch.reject(hasWorker ? this.vanished() : this.noWorker(members));
      });
    }
  }

  private outlastsPatience(beats: number): boolean {
    return beats * BEAT >= 1000 * this.settings.patience;
  }

  private vanished(): Error {
    return new Error(
      `A batch vanished from ${this.server.name}. It may have been flushed, or be short of memory.`,
    );
  }

  private noWorker(members: readonly Member[]): Error {
    const others = new Set(members.flatMap(({ threads, queues }) => (threads > 0 ? queues[0] : [])));
    let advice = 'Start one with `shoptwin work --redis URL`.';
    if (others.has(plainQueue()))
      advice = 'Those there have other dispatch rules: give them the same --rules file.';
    else if (others.size > 0)
      advice = `Those there run another version of shoptwin: ${[...others].join(', ')}, not ${plainQueue()}.`;
    return new Error(`No worker on ${this.server.name} can take the work. ${advice}`);
  }
}
