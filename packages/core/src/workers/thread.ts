/** Starts worker threads, by whichever way the host allows. */
import { wrap, type Endpoint, type Remote } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { node, WORKER_NAME } from './node.js';
import type { Runner } from './runner.js';

/** Somewhere to run replications. */
export interface Thread {
  runner: Runner | Remote<Runner>;
  /** The dispatch rules that it knows. */
  rules: readonly string[];
  /** Aborts, with the cause, if the thread dies. */
  lost: AbortSignal;
  /** Keeps a Node process alive until the returned function is called. */
  hold(): () => void;
  /** Ends the thread, as soon as nothing holds it. */
  retire(): void;
}

/** A worker that has not answered by now is taken to be blocked, in milliseconds. */
const HANDSHAKE = 15_000;

type Launch = (fail: (cause: unknown) => void) => Launched | Promise<Launched>;
interface Launched {
  endpoint: Endpoint;
  worker: { terminate(): unknown; ref?(): void; unref?(): void };
}

function inBrowser(create: () => Worker | Promise<Worker>): Launch {
  return async (fail) => {
    const worker = await create();
    worker.addEventListener('error', (event) => fail(event.message));
    return { worker, endpoint: worker };
  };
}

function inNode(url: () => string | URL): Launch {
  return (fail) => {
    // The parent's flags, such as --input-type, are about its own entry.
    const worker = new node!.threads.Worker(url(), { execArgv: [], workerData: WORKER_NAME });
    worker.once('error', fail);
    worker.once('exit', (code) => fail(`exit code ${String(code)}`));
    return { worker, endpoint: nodeEndpoint(worker) };
  };
}

let blobUrl: string | undefined;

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
    // A worker's script must come from the page's own origin, and a blob does.
    inBrowser(async () => {
      const { source } = await import('./worker-source.js');
      return new Worker((blobUrl ??= URL.createObjectURL(new Blob([source], { type: 'text/javascript' }))));
    }),
  ];
}

const WORKER_FILE = 'worker.js';

/** Rejects unless the worker answers: a Content-Security-Policy refuses one only after it has been created. */
export async function startThread(launch: Launch): Promise<Thread> {
  const lost = new AbortController();
  const fail = (cause: unknown): void =>
    lost.abort(new Error(`A simulation worker stopped: ${String(cause)}`));
  const { worker, endpoint } = await launch(fail);
  const runner = wrap<Runner>(endpoint);
  lost.signal.addEventListener('abort', () => worker.terminate());
  const timer = setTimeout(() => fail('it did not answer'), HANDSHAKE);
  const rules = await unlessAborted(runner.rules(), [lost.signal]).finally(() => clearTimeout(timer));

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
  return { runner, rules, lost: lost.signal, hold, retire };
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
