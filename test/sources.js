/** Listens to a source of a real plant, until the test ends. */
import { expect, onTestFinished } from 'vitest';

export const until = (read) => expect.poll(read, { timeout: 60_000, interval: 20 });

export function listen(source) {
  const news = [];
  const subscription = source.subscribe((item) => news.push(item));
  const stop = () => subscription.unsubscribe();
  onTestFinished(stop);
  const messages = () => news.flatMap((item) => item.messages ?? []);
  return {
    news,
    stop,
    messages,
    values: (topic) => messages().flatMap((m) => (topic === undefined || m.topic === topic ? [m.value] : [])),
    faults: () => news.flatMap((item) => item.malformed ?? []),
    causes: () => news.flatMap((item) => item.cause ?? []),
    connected: (times = 1) => until(() => news.filter((item) => item.isConnected).length).toBe(times),
  };
}
