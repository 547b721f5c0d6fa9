/** The workers that every forecast on a page, or in a process, shares. */
import { node } from './node.js';
import type { Runner } from './runner.js';
import { connect, launches, type Thread } from './thread.js';

let givenUrl: string | URL | undefined;
let ways = launches(givenUrl);
const pool = new Map<number, Promise<Thread | undefined>>();

/** Names the workers' script: `worker.js`, if it is not beside the script that loaded shoptwin, or an entry of your own. */
export function setWorkerUrl(url: string | URL): void {
  if (String(url) === String(givenUrl)) return;
  ways = launches((givenUrl = url));
  for (const thread of pool.values()) void thread.then((running) => running?.retire());
  pool.clear();
}

/** Node gets every core. A page keeps one for itself, and takes no more than a desktop's share. */
export function defaultWorkers(): number {
  if (node) return Math.min(node.os.availableParallelism(), 16);
  return Math.max(1, Math.min((globalThis.navigator?.hardwareConcurrency ?? 2) - 1, 6));
}

/**
 * Up to `count` running workers that know the dispatch rules; or the calling thread, if the count is 0, or the
 * host allows none, or they do not know the rules.
 * @internal
 */
export async function threadsFor(count: number, rules: readonly string[]): Promise<Thread[]> {
  // The first finds a way that works, so that the rest need not fail as it did.
  if (count > 0) await threadAt(0);
  const threads = await Promise.all(Array.from({ length: count }, (_, place) => threadAt(place)));
  const running = threads.filter((thread): thread is Thread =>
    rules.every((rule) => thread?.greeting.includes(rule)),
  );
  return running.length > 0 ? running : [(await import('./calling-thread.js')).callingThread];
}

function threadAt(place: number): Promise<Thread | undefined> {
  if (!pool.has(place)) pool.set(place, startAt(place));
  return pool.get(place)!;
}

async function startAt(place: number): Promise<Thread | undefined> {
  // Even with no way left to try, this must not end before it is on record in the pool.
  for (const way of await Promise.resolve(ways)) {
    const thread = await connect<Runner, string[]>(way, (runner) => runner.rules()).catch(() => undefined);
    if (thread) {
      const started = pool.get(place);
      thread.lost.addEventListener('abort', () => pool.get(place) === started && pool.delete(place));
      return thread;
    }
    ways = ways.filter((other) => other !== way);
  }
  pool.delete(place);
  return undefined;
}
