/** The workers that every forecast on a page, or in a process, shares. */
import { node } from './node.js';
import { Places } from './places.js';
import type { Runner } from './runner.js';
import { launches, type Thread } from './thread.js';

let givenUrl: string | URL | undefined;
let pool = poolAt(givenUrl);
let executor: Executor | undefined;

/** Finds threads that are not the pool's, and that know the dispatch rules. @internal */
export type Executor = (rules: readonly string[]) => Promise<Thread[]>;

function poolAt(url: string | URL | undefined): Places<Runner, string[]> {
  return new Places(launches(url), (runner) => runner.rules());
}

/** Names the workers' script: `worker.js`, if it is not beside the script that loaded shoptwin, or an entry of your own. */
export function setWorkerUrl(url: string | URL): void {
  if (String(url) === String(givenUrl)) return;
  pool.retire();
  pool = poolAt((givenUrl = url));
}

/** Node gets every core. A page keeps one for itself, and takes no more than a desktop's share. */
export function defaultWorkers(): number {
  if (node) return Math.min(node.os.availableParallelism(), 16);
  return Math.max(1, Math.min((globalThis.navigator?.hardwareConcurrency ?? 2) - 1, 6));
}

/** Has the executor stand in for the pool, until the returned function is called. @internal */
export function setExecutor(given: Executor): () => void {
  executor = given;
  return () => executor === given && (executor = undefined);
}

/** Where replications are to run. A count of 0 always means the calling thread. @internal */
export function threadsFor(count: number, rules: readonly string[]): Promise<Thread[]> {
  return executor && count > 0 ? executor(rules) : localThreads(count, rules);
}

/**
 * Up to `count` running workers that know the dispatch rules; or the calling thread, if the count is 0, or the
 * host allows none, or they do not know the rules.
 * @internal
 */
export async function localThreads(count: number, rules: readonly string[]): Promise<Thread[]> {
  // The first finds a way that works, so that the rest need not fail as it did.
  if (count > 0) await pool.at(0);
  const threads = await Promise.all(Array.from({ length: count }, (_, place) => pool.at(place)));
  const running = threads.flatMap((thread) =>
    thread && rules.every((rule) => thread.greeting.includes(rule)) ? thread : [],
  );
  return running.length > 0 ? running : [(await import('./calling-thread.js')).callingThread];
}
