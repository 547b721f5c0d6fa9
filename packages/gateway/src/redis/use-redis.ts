import { customRules, setExecutor } from '@shoptwin/core';
import type { Thread } from '@shoptwin/core/workers/thread.js';
import { Client } from './client.js';
import { settingsOf, type Closable, type RedisOptions } from './options.js';
import { customQueue, plainQueue } from './queue-names.js';
import { RemoteRunner } from './remote-runner.js';
import { Server } from './server.js';

/**
 * Has this process's forecasts, comparisons and plans run their replications on the workers of a Redis, until it
 * is closed. If Redis is lost, work that is under way rejects, and the next connects again.
 */
export async function useRedis(url: string, options: RedisOptions = {}): Promise<Closable> {
  const settings = settingsOf(options);
  const server = new Server(url, settings);
  let client = await Client.connect(server, settings);
  let reconnecting: Promise<void> | undefined;
  let closing: Promise<void> | undefined;

  async function reconnect(): Promise<void> {
    await client.close();
    client = await Client.connect(server, settings);
  }

  const restorePool = setExecutor(async (rules) => {
    if (client.lost.aborted) await (reconnecting ??= reconnect().finally(() => (reconnecting = undefined)));
    return remoteThreads(client, rules);
  });

  async function close(): Promise<void> {
    restorePool();
    await Promise.allSettled([reconnecting]);
    await client.close();
  }
  return { close: () => (closing ??= close()) };
}

async function remoteThreads(client: Client, rules: readonly string[]): Promise<Thread[]> {
  const queue = rules.some((rule) => customRules.has(rule)) ? customQueue() : plainQueue();
  return Array<Thread>(await client.awaitThreads(queue)).fill({
    runner: new RemoteRunner(client, queue),
    greeting: rules,
    lost: client.lost,
    hold: () => () => {},
    retire() {},
  });
}
