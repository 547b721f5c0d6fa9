/** Keeps a connection to a URL going, and resumes it where the server can. */
import { Observable } from 'rxjs';
import { backOff } from '../back-off.js';
import { HEARTBEAT, isFrame } from '../frame.js';
import type { News, Source } from '../message.js';

/** One connection. */
export interface Link {
  readonly url: URL;
  /** Aborted when the connection is given up. */
  readonly signal: AbortSignal;
  /** The last id of a server-sent event. It outlives the connection. */
  readonly memory: { lastId?: string };
  opened(): void;
  tell(news: News): void;
}

/** It settles when the connection ends: with an error if that has a cause worth telling. */
export type Connect = (link: Link) => Promise<void>;

/** Milliseconds: that a server of frames may be silent, and that a connection must last to count as sound. */
const [LONGEST_SILENCE, SOUND] = [2.5 * HEARTBEAT, 2000];

export function linkSource(address: URL, connect: Connect): Source {
  return new Observable((subscriber) => {
    const url = new URL(address);
    const memory = {};
    let failures = 0;
    let heardAt = 0;
    let isOpen = false;
    let attempt: AbortController;
    let retry: ReturnType<typeof setTimeout>;

    const end = (ended: AbortController, began: number, cause: string): void => {
      if (ended.signal.aborted) return;
      ended.abort();
      if (isOpen && Date.now() - began >= SOUND) failures = 0;
      isOpen = false;
      retry = setTimeout(start, backOff(failures++));
      subscriber.next({ isConnected: false, cause });
    };
    const start = (): void => {
      const own = (attempt = new AbortController());
      const began = (heardAt = Date.now());
      const { signal } = own;
      // By the wall clock, as timers stand still while a computer sleeps.
      const watchdog = setInterval(() => {
        const mustSpeak = !isOpen || url.searchParams.has('after');
        if (mustSpeak && Date.now() - heardAt > LONGEST_SILENCE) end(own, began, 'the server is silent');
      }, 1000);
      signal.addEventListener('abort', () => clearInterval(watchdog));
      const tell = (news: News): void => {
        if (signal.aborted) return;
        heardAt = Date.now();
        const last = 'messages' in news ? news.messages.at(-1)?.value : undefined;
        if (isFrame(last)) url.searchParams.set('after', last.cursor);
        subscriber.next(news);
      };
      const opened = (): void => {
        if (!isOpen && !signal.aborted) tell({ isConnected: (isOpen = true) });
      };
      connect({ url, signal, memory, opened, tell }).then(
        () => end(own, began, 'the connection was closed'),
        (error: Error) => end(own, began, error.message),
      );
    };

    start();
    return () => {
      attempt.abort();
      clearTimeout(retry);
    };
  });
}
