/** Keeps a source connected, and keeps its credentials out of what it reports. */
import { Observable } from 'rxjs';
import { refuse } from '../model/input-error.js';
import { backOff } from './back-off.js';
import type { News, Source } from './message.js';

/** One connection. It runs until `signal` aborts, or rejects with why it was lost. */
export type Attempt = (tell: (news: News) => void, signal: AbortSignal) => Promise<void>;

export interface Address {
  /** With no user or password in it. */
  url: URL;
  username?: string;
  password?: string;
}

/** Milliseconds. A connection that is dropped sooner, as when two clients share an id, counts as a failure. */
const SETTLED = 5000;

/** A user and password may be in the URL or beside it. A bad URL is not quoted, as it may hold them. */
export function addressOf(given: Omit<Address, 'url'> & { url: string }, schemes: string[]): Address {
  try {
    const url = new URL(given.url);
    const username = given.username ?? (decodeURIComponent(url.username) || undefined);
    const password = given.password ?? (decodeURIComponent(url.password) || undefined);
    url.username = url.password = '';
    if (url.hostname && schemes.includes(url.protocol.slice(0, -1))) return { url, username, password };
  } catch {
    // Refused below.
  }
  refuse('source', 'url', `expected a URL that begins with ${schemes.join(':// or ')}://.`);
}

/** Resolves early if `signal` aborts. */
export function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', end);
      resolve();
    };
    const timer = setTimeout(end, signal.aborted ? 0 : milliseconds);
    signal.addEventListener('abort', end);
  });
}

/** `begin` is called for each subscriber, so that what is remembered between connections is its own. */
export function reconnecting(address: Address, begin: () => Attempt): Source {
  return new Observable((subscriber) => {
    const ending = new AbortController();
    const { signal } = ending;
    const run = async (attempt: Attempt): Promise<void> => {
      for (let failures = 0; !signal.aborted; failures++) {
        let connectedAt = Infinity;
        try {
          await attempt((news) => {
            if ('isConnected' in news) connectedAt = Date.now();
            subscriber.next(news);
          }, signal);
        } catch (error) {
          subscriber.next({ isConnected: false, cause: causeOf(error, address) });
        }
        if (Date.now() - connectedAt > SETTLED) failures = 0;
        await pause(backOff(failures), signal);
      }
    };
    void run(begin());
    return () => ending.abort();
  });
}

function causeOf(error: unknown, { url, password }: Address): string {
  // `fetch` keeps the reason in `cause`; a host of several addresses fails with only a code.
  const { message, code } = ((error as Error)?.cause ?? error ?? {}) as { message?: string; code?: string };
  return [password, url.search].reduce<string>(
    (text, secret) => (secret ? text.replaceAll(secret, '…') : text),
    (message || code || 'The connection failed.').replace(/\s+/g, ' ').trim(),
  );
}
