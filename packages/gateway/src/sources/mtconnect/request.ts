import type { Address } from '@shoptwin/core/live/reconnect.js';
import { InputError } from '@shoptwin/core/model/input-error.js';
import { readDocument, type AgentDocument } from './document.js';

/** Milliseconds, for a whole answer. */
const PATIENCE = 30_000;

/** Throws an `InputError` for an answer that cannot be read, and another error if the agent cannot be reached. */
export async function request(
  { url, username, password = '' }: Address,
  verb: 'probe' | 'current' | 'sample',
  query: Record<string, bigint | number>,
  signal: AbortSignal,
): Promise<AgentDocument> {
  const target = new URL(url);
  target.pathname = url.pathname.replace(/(\/(probe|current|sample))?\/?$/, `/${verb}`);
  for (const [key, value] of Object.entries(query)) target.searchParams.set(key, String(value));
  const headers = new Headers({ accept: 'application/xml' });
  if (username)
    headers.set('authorization', `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`);

  // On Node 20, `AbortSignal.any` would leave something on `signal` for each request.
  const ending = new AbortController();
  const end = (): void => ending.abort(new Error('The agent did not answer in time.'));
  const timer = setTimeout(end, signal.aborted ? 0 : PATIENCE);
  signal.addEventListener('abort', end);
  try {
    const { body, ok, status } = await fetch(target, { headers, signal: ending.signal });
    const refusal = new Error(`The agent answered ${verb} with HTTP ${status}.`);
    if (!body) throw refusal;
    const text = body.pipeThrough(new TextDecoderStream()) as unknown as AsyncIterable<string>;
    // An agent's own errors come with any status.
    const document = await readDocument(text).catch((error) => {
      throw ok || !(error instanceof InputError) ? error : refusal;
    });
    if (!ok && !document.errorCode) throw refusal;
    return document;
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', end);
  }
}
