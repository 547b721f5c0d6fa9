/** Listens to a source of a real plant, until the test ends. */
import { Mapper } from '@shoptwin/core/live/mapper.js';
import { Twin } from '@shoptwin/core/twin/twin.js';
import { expect, onTestFinished } from 'vitest';
import { shop } from './shops.js';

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

/** Takes news through a mapping into a twin of these machines, which can each make the product A. */
export function twinOf(machines, mapping, news, now = Date.now()) {
  const each = (value) => Object.fromEntries(machines.map((id) => [id, value]));
  const twin = new Twin(shop(each({}), { A: [null, each(0.1)] }));
  const mapper = new Mapper(twin.model, mapping);
  const mapped = news.map((item) => mapper.take(item, now));
  const events = mapped.flatMap((taken) => taken.events);
  twin.push(events);
  const story = (id) =>
    events.flatMap(({ type, machine }) => (machine === id && type !== 'signals' ? type : []));
  return { twin, events, story, faults: mapped.flatMap(({ faults }) => faults) };
}
