/** Server-sent events, or polled JSON: whichever the server answers with. */
import { createParser } from 'eventsource-parser';
import { HEARTBEAT, isFrame } from '../frame.js';
import type { News } from '../message.js';
import { LONGEST_PAYLOAD, newsOf } from '../payload.js';
import { pause } from '../reconnect.js';
import { LONGEST_SILENCE, SILENT, type Connect, type Link } from './link.js';

/** `every` is the milliseconds between polls. */
export function overHttp(every: number): Connect {
  const repeats = new Repeats();
  return async (link) => {
    while (!link.signal.aborted) {
      const slow = new AbortController();
      const timer = setTimeout(() => slow.abort(new Error(SILENT)), LONGEST_SILENCE);
      try {
        const response = await ask(link, AbortSignal.any([link.signal, slow.signal]));
        const type = response.headers.get('content-type') ?? '';
        if (type.startsWith('text/html')) throw new Error('The server answered with a web page.');
        link.opened();
        if (type.startsWith('text/event-stream')) return listen(response, link);
        link.tell(repeats.without(newsOf(await response.text(), { topic: '' })));
      } finally {
        clearTimeout(timer);
      }
      await rest(every, link);
    }
  };
}

/** The time between polls is no silence of the server's. */
async function rest(milliseconds: number, link: Link): Promise<void> {
  for (let left = milliseconds; left > 0 && !link.signal.aborted; left -= HEARTBEAT) {
    await pause(Math.min(left, HEARTBEAT), link.signal);
    link.tell({ messages: [] });
  }
}

async function ask({ url, memory: { lastId } }: Link, signal: AbortSignal): Promise<Response> {
  const headers = new Headers({ accept: 'text/event-stream, application/json' });
  // The header needs leave from a server of another origin, and a cursor says the same.
  if (lastId && !url.searchParams.has('after')) headers.set('last-event-id', lastId);
  const response = await fetch(url, { headers, signal, cache: 'no-cache' }).catch(() => {
    throw signal.aborted ? signal.reason : new Error('The request failed.');
  });
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return response;
}

async function listen({ body }: Response, link: Link): Promise<void> {
  const parser = createParser({
    maxBufferSize: 2 * LONGEST_PAYLOAD,
    onEvent: ({ id, event = '', data }) => {
      link.memory.lastId = id ?? link.memory.lastId;
      link.tell(newsOf(data, { topic: event }));
    },
  });
  await body!
    .pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write: (text) => parser.feed(text) }));
}

/** A polled list of the latest events overlaps the one before it. */
class Repeats {
  private last = new Set<string>();

  without(news: News): News {
    if (!('messages' in news) || news.messages.length === 0) return news;
    const [{ value }] = news.messages;
    if (isFrame(value)) return news;
    const items = (Array.isArray(value) ? value : [value]) as ({ at?: unknown } | null)[];
    const texts = items.map((item) => JSON.stringify(item));
    // What has no time of its own is a tag, and says anew that its machine is there.
    const fresh = items.filter((item, i) => item?.at === undefined || !this.last.has(texts[i]));
    this.last = new Set(texts);
    return { messages: fresh.map((item) => ({ topic: '', value: item })) };
  }
}
