/** Plays a recorded log at the pace of its own times. */
import { Observable } from 'rxjs';
import { toInstant } from '../../model/time.js';
import type { TwinEvent } from '../../twin/events.js';
import { fetchBytes } from '../../work/fetch.js';
import { isFrame, type Frame } from '../frame.js';
import type { Message, News, Source } from '../message.js';
import { newsOf } from '../payload.js';

/** Milliseconds between beats. */
const BEAT = 100;

interface Entry {
  /** NaN if it has none. It then follows the entry before it at once. */
  at: number;
  news: News;
}

/** `speed` is read at each beat. It errs if the log cannot be loaded, and completes at its end. */
export function replaySource(url: string, speed: () => number): Source {
  return new Observable((subscriber) => {
    const loading = new AbortController();
    let timer: ReturnType<typeof setInterval>;
    const play = (entries: Entry[]): void => {
      let clock = entries.find(({ at }) => !Number.isNaN(at))?.at ?? 0;
      let [next, read] = [0, performance.now()];
      const beat = (): void => {
        for (; next < entries.length && !(entries[next].at > clock); next++)
          subscriber.next(entries[next].news);
        if (next === entries.length) subscriber.complete();
        else subscriber.next(framed({ events: [{ type: 'tick', at: toInstant(clock) }] }));
      };
      timer = setInterval(() => {
        clock += (-read + (read = performance.now())) * speed();
        beat();
      }, BEAT);
      beat();
    };
    fetchBytes('log', url, loading.signal)
      .then((bytes) => subscriber.closed || play(entriesIn(new TextDecoder().decode(bytes))))
      .catch((error) => subscriber.error(error));
    return () => {
      loading.abort();
      clearInterval(timer);
    };
  });
}

const framed = (frame: Omit<Frame, 'cursor'>): News => ({
  messages: [{ topic: '', value: { cursor: '', ...frame } }],
});

/** A JSON list, or one JSON value to a line. */
function entriesIn(text: string): Entry[] {
  return (/^\s*\[/.test(text) ? [text] : text.split('\n')).flatMap((line) => {
    const news = newsOf(line, { topic: '' });
    return 'messages' in news
      ? news.messages.flatMap(({ value }) => value).flatMap(entriesOf)
      : { at: NaN, news };
  });
}

function entriesOf(item: unknown): Entry[] {
  if (isFrame(item)) {
    const { model, state, events } = item;
    const start = state && { at: Date.parse(state.at), news: framed({ model, state, events: [] }) };
    return [...(start ? [start] : []), ...events.flatMap(entriesOf)];
  }
  const { topic, value, at: given } = (item ?? {}) as Partial<Message>;
  const at = new Date(given ?? NaN).getTime();
  if (typeof topic !== 'string') return [{ at, news: framed({ events: [item as TwinEvent] }) }];
  return [{ at, news: { messages: [{ topic, value, at: at || undefined }] } }];
}
