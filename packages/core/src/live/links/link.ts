/** Keeps a connection to a URL going, and resumes it where the server can. */
import { HEARTBEAT, isFrame } from '../frame.js';
import type { News, Source } from '../message.js';
import { reconnecting } from '../reconnect.js';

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

/** Milliseconds that a connection may take, or a server of frames be silent. */
export const LONGEST_SILENCE = 2.5 * HEARTBEAT;
export const SILENT = 'The server is silent.';

export function linkSource(address: URL, connect: Connect): Source {
  return reconnecting({ url: address }, () => {
    const [url, memory] = [new URL(address), {}];
    return async (pass, leaving) => {
      const ending = new AbortController();
      const signal = AbortSignal.any([leaving, ending.signal]);
      let [heardAt, isOpen] = [Date.now(), false];
      const tell = (news: News): void => {
        if (signal.aborted) return;
        heardAt = Date.now();
        const last = 'messages' in news ? news.messages.at(-1)?.value : undefined;
        if (isFrame(last)) url.searchParams.set('after', last.cursor);
        pass(news);
      };
      const opened = (): void => void (isOpen || tell({ isConnected: (isOpen = true) }));
      const silence = new Promise((_, reject) => {
        // By the wall clock, as timers stand still while a computer sleeps.
        const watchdog = setInterval(() => {
          const mustSpeak = !isOpen || url.searchParams.has('after');
          if (mustSpeak && Date.now() - heardAt > LONGEST_SILENCE) reject(new Error(SILENT));
        }, 1000);
        signal.addEventListener('abort', () => clearInterval(watchdog));
      });
      await Promise.race([connect({ url, signal, memory, opened, tell }), silence]).finally(() =>
        ending.abort(),
      );
      throw new Error('The connection was closed.');
    };
  });
}
