/** Starts worker threads, by whichever way the host allows. */
import { wrap, type Endpoint, type Remote } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { node, WORKER_NAME } from './node.js';
import type { Runner } from './runner.js';

/** Somewhere to run replications. Its greeting lists the dispatch rules that it knows. */
export interface Thread extends Omit<Connection<Runner, readonly string[]>, 'runner'> {
  runner: Pick<Runner | Remote<Runner>, 'open' | 'run' | 'takeSums' | 'close'>;
}

export interface Connection<Api, Greeting> {
  runner: Remote<Api>;
  greeting: Greeting;
  /** Aborts, with the cause, if the thread dies. */
  lost: AbortSignal;
  /** Keeps a Node process alive until the returned function is called. */
  hold(): () => void;
  /** Ends the thread, as soon as nothing holds it. */
  retire(): void;
}

/** A worker that has not answered by now is taken to be blocked, in milliseconds. */
const HANDSHAKE = 15_000;

export type Launch = (fail: (cause: unknown) => void) => Launched | Promise<Launched>;
interface Launched {
  endpoint: Endpoint;
  worker: { terminate(): unknown; ref?(): void; unref?(): void };
}

export function inBrowser(create: () => Worker | Promise<Worker>): Launch {
  return async (fail) => {
    const worker = await create();
    worker.addEventListener('error', (event) => fail(event.message));
    return { worker, endpoint: worker };
  };
}

export function inNode(url: () => string | URL): Launch {
  return (fail) => {
    // The parent's flags, such as --input-type, are about its own entry.
    const worker = new node!.threads.Worker(url(), { execArgv: [], workerData: WORKER_NAME });
    worker.once('error', fail);
    worker.once('exit', (code) => fail(`exit code ${String(code)}`));
    return { worker, endpoint: nodeEndpoint(worker) };
  };
}

/** A worker's script must come from the page's own origin, and a blob does. */
export function fromSource(load: () => Promise<{ source: string }>): Launch {
  let url: string | undefined;
  return inBrowser(async () => {
    const { source } = await load();
    return new Worker((url ??= URL.createObjectURL(new Blob([source], { type: 'text/javascript' }))));
  });
}

/** The ways to start a worker, best first. Bundlers look for the literal `new Worker(new URL(…))`. */
export function launches(url: string | URL | undefined): Launch[] {
  const given = url === undefined ? [] : [url];
  if (node)
    return [
      ...given.map((url) => inNode(() => (/^file:/.test(String(url)) ? new URL(url) : url))),
      inNode(() => new URL(WORKER_FILE, import.meta.url)),
    ];
  return [
    ...given.map((url) => inBrowser(() => new Worker(url, { type: 'module', name: WORKER_NAME }))),
    inBrowser(() => new Worker(new URL(/* @vite-ignore */ './worker.js', import.meta.url))),
    fromSource(() => import('./worker-source.js')),
  ];
}

const WORKER_FILE = 'worker.js';

/** Rejects unless the worker answers: a Content-Security-Policy refuses one only after it has been created. */
export async function connect<Api, Greeting>(
  launch: Launch,
  greet: (runner: Remote<Api>) => Promise<Greeting>,
): Promise<Connection<Api, Greeting>> {
  const lost = new AbortController();
  const fail = (cause: unknown): void =>
    lost.abort(new Error(`A simulation worker stopped: ${String(cause)}`));
  const { worker, endpoint } = await launch(fail);
  const runner = wrap<Api>(endpoint);
  lost.signal.addEventListener('abort', () => worker.terminate());
  const timer = setTimeout(() => fail('it did not answer'), HANDSHAKE);
  const greeting = await unlessAborted(greet(runner), [lost.signal]).finally(() => clearTimeout(timer));

  let holds = 0;
  let retired = false;
  const rest = (): unknown => (retired ? fail('it was replaced') : worker.unref?.());
  rest();
  const hold = (): (() => void) => {
    if (holds++ === 0) worker.ref?.();
    return () => --holds === 0 && rest();
  };
  const retire = (): void => {
    retired = true;
    if (holds === 0) rest();
  };
  return { runner, greeting, lost: lost.signal, hold, retire };
}

/** Settles as the work does, or rejects as soon as any of the signals aborts. */
export function unlessAborted<Result>(
  work: Promise<Result>,
  signals: (AbortSignal | undefined)[],
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const check = (): void => {
      const aborted = signals.find((signal) => signal?.aborted);
      if (!aborted) return;
      forget();
      reject(aborted.reason as Error);
    };
    const forget = (): void => signals.forEach((signal) => signal?.removeEventListener('abort', check));
    for (const signal of signals) signal?.addEventListener('abort', check);
    work.finally(forget).then(resolve, reject);
    check();
  });
}
