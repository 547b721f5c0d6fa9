import { InputError } from '@shoptwin/core';
import type { Redis, RedisOptions } from 'ioredis';
import { isIP } from 'node:net';
import type { Libraries } from './libraries.js';
import type { Settings } from './options.js';

const URL_FORM =
  'expected redis://host:port or rediss://host:port, and perhaps a /database number. ' +
  'Percent-encode a password, or put it in SHOPTWIN_REDIS_PASSWORD.';
/** Milliseconds between attempts to get a lost connection back. */
export const RETRY = 1000;

/** A Redis: how to connect to it, and how to speak of it without its password. */
export class Server {
  readonly name: string;
  readonly #options: RedisOptions;

  constructor(text: string, { password, patience }: Settings) {
    const url = urlOf(text);
    const host = url.hostname.replace(/^\[|\]$/g, '');
    this.name = `Redis at ${url.protocol}//${url.host}${url.pathname}`;
    this.#options = {
      host,
      port: Number(url.port || 6379),
      db: Number(url.pathname.slice(1)),
      username: decodeURIComponent(url.username),
      password: decodeURIComponent(url.password) || password,
      tls: url.protocol === 'rediss:' ? { servername: isIP(host) ? undefined : host } : undefined,
      connectTimeout: 1000 * patience,
      socketTimeout: 1000 * patience,
    };
  }

  /** The first attempt must succeed. After that, a lost connection is tried again only until the signal aborts. */
  async connect({ Redis }: Libraries, retryUntil = AbortSignal.abort()): Promise<Redis> {
    let connected = false;
    let failure: unknown;
    const redis = new Redis({
      ...this.#options,
      lazyConnect: true,
      // BullMQ's workers refuse any other value.
      maxRetriesPerRequest: null,
      disconnectTimeout: 0,
      retryStrategy: () => (connected && !retryUntil.aborted ? RETRY : null),
    });
    // The promise only says that the connection closed; the event says why.
    redis.on('error', (error) => (failure ??= error));
    await redis
      .connect()
      .then(() => redis.ping())
      .catch((error) => (failure ??= error));
    if (failure) {
      redis.disconnect();
      throw this.error('Cannot connect to', failure);
    }
    connected = true;
    return redis;
  }

  /** It has no `cause`, as ioredis's errors carry their command, which may hold the password. */
  error(lead: string, cause: unknown): Error {
    const { message, code } = cause as NodeJS.ErrnoException;
    const { password } = this.#options;
    let reason = message || String(code);
    if (/WRONGPASS|invalid password/.test(reason)) reason = 'the user name or password is wrong';
    else if (/NOAUTH/.test(reason)) reason = 'it needs a password. Put it in SHOPTWIN_REDIS_PASSWORD';
    else if (/Socket timeout|ETIMEDOUT/.test(reason)) reason = 'it does not answer';
    else if (password) reason = reason.replaceAll(password, '***');
    return new Error(`${lead} ${this.name}: ${reason.replace(/\.?\s*$/, '.')}`);
  }
}

/** A bad URL is never quoted: there is no telling which part of it is the password. */
function urlOf(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const isPlain =
    url?.hostname && /^rediss?:\/?\d*$/.test(url.protocol + url.pathname + url.search + url.hash);
  if (isPlain && isDecodable(url.username) && isDecodable(url.password)) return url;
  throw new InputError('Redis URL', [{ place: '', message: URL_FORM }]);
}

function isDecodable(text: string): boolean {
  try {
    decodeURIComponent(text);
    return true;
  } catch {
    return false;
  }
}
