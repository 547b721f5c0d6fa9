import { customRules } from '@shoptwin/core';
import type { Job } from 'bullmq';
import type { Redis } from 'ioredis';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { serialize } from 'node:v8';
import { nextBeat } from './beat.js';
import { Crew } from './crew.js';
import { loadLibraries } from './libraries.js';
import { settingsOf, type Closable, type WorkOptions } from './options.js';
import { BEAT, PREFIX, pushAnswer, SILENCE, type Answer, type Batch, type Outcome } from './protocol.js';
import { customQueue, plainQueue } from './queue-names.js';
import { Roster } from './roster.js';
import { RETRY, Server } from './server.js';
import { StudyCache } from './study-cache.js';

/** A batch that has outlived more workers than this is taken to be what kills them. */
const MOST_TAKEOVERS = 5;
/** Milliseconds that each step of closing may take. What is left undone is taken over, or expires. */
const GRACE = 2000;

/** Runs replications for the clients of a Redis, until it is closed. It waits out any loss of Redis. */
export async function work(url: string, options: WorkOptions = {}): Promise<Closable> {
  const settings = settingsOf(options);
  const server = new Server(url, settings);
  const queues = customRules.size > 0 ? [plainQueue(), customQueue()] : [plainQueue()];
  const [libraries, crew] = await Promise.all([loadLibraries(), Crew.start(settings.workers)]);
  const stop = new AbortController();
  const redis = await server.connect(libraries, stop.signal);
  // BullMQ stops listening to its own copy before that has ended, and ioredis prints any error that nobody hears.
  const duplicate = redis.duplicate.bind(redis);
  redis.duplicate = (overrides) => duplicate(overrides).on('error', () => {});
  const roster = new Roster(redis, crew.size, queues);
  const studies = new StudyCache(redis);
  const report = reporter(redis, server, (message) => stop.signal.aborted || settings.onNotice(message));
  await roster.sign().catch((error) => {
    redis.disconnect();
    throw server.error('Cannot use', error);
  });

  async function outcomeOf({ data: batch, stalledCounter }: Job<Batch>): Promise<Outcome | undefined> {
    if (stalledCounter > MOST_TAKEOVERS)
      return {
        failure: `${stalledCounter} workers stopped while they ran one batch. They may be short of memory.`,
      };
    return studies
      .using(batch.study, (entry) => crew.run(entry, batch))
      .catch((error: Error) => ({ failure: `The worker on ${hostname()} failed: ${error.message}` }));
  }

  async function answer(job: Job<Batch>): Promise<void> {
    const outcome = await outcomeOf(job);
    if (outcome) await pushAnswer(redis, job.data, serialize({ job: job.id!, outcome } satisfies Answer));
  }

  const workers = queues.map((queue) =>
    new libraries.Worker<Batch>(queue, answer, {
      connection: redis,
      prefix: PREFIX,
      // Each thread has its next batch in hand while the last is on its way back.
      concurrency: 2 * crew.size,
      lockDuration: SILENCE,
      stalledInterval: BEAT,
      // BullMQ would drop the job without a word to its client.
      maxStalledCount: Number.MAX_SAFE_INTEGER,
      drainDelay: BEAT / 1000,
      runRetryDelay: RETRY,
    })
      .on('error', report)
      .on('failed', (_, error) => report(error)),
  );

  async function keepAlive(): Promise<void> {
    while (await nextBeat(stop.signal)) await Promise.all([roster.sign(), studies.sweep()]).catch(report);
  }

  async function close(): Promise<void> {
    stop.abort();
    const isUp = redis.status === 'ready';
    if (isUp) await briefly(workers.map((worker) => worker.pause()));
    await briefly(workers.map((worker) => worker.close(true)));
    if (isUp) await briefly([roster.leave()]);
    // In this order, so that a batch which is cut short is not answered as a failure.
    redis.disconnect();
    studies.clear();
  }

  void keepAlive();
  settings.onNotice(`Working for ${server.name} on ${crew.size} ${crew.size === 1 ? 'thread' : 'threads'}.`);
  let closing: Promise<void> | undefined;
  return { close: () => (closing ??= close()) };
}

async function briefly(steps: Promise<unknown>[]): Promise<void> {
  const done = new AbortController();
  await Promise.race([Promise.allSettled(steps), sleep(GRACE, undefined, { signal: done.signal })]);
  done.abort();
}

/** Tells when Redis goes and comes back, and gives a function that tells of an error unless it repeats the last. */
function reporter(redis: Redis, server: Server, tell: (message: string) => void): (error: unknown) => void {
  let connected = true;
  let last = '';
  redis.on('close', () => {
    if (connected) tell(`Lost ${server.name}. Trying again every second.`);
    connected = false;
  });
  redis.on('ready', () => {
    [connected, last] = [true, ''];
    tell(`${server.name} is back.`);
  });
  return (error) => {
    const { message } = server.error('Trouble with', error);
    if (message !== last) tell((last = message));
  };
}
