import { proxy, type Remote } from 'comlink';
import type { Learner, LogSummary } from '../backtest/learner.js';
import { logOptionFields, type LogOptions } from '../import/logs/options.js';
import { refuse } from '../model/input-error.js';
import type { Progress } from '../work/options.js';
import { sendInputErrors } from './input-errors.js';
import { node } from './node.js';
import { connect, fromSource, inBrowser, unlessAborted, type Connection } from './thread.js';

type Greeter = Learner & { greet(): true };

const WAYS = [
  inBrowser(() => new Worker(new URL(/* @vite-ignore */ './log-worker.js', import.meta.url))),
  fromSource(() => import('./learner-source.js')),
];

/**
 * Reads the log, and lends out the learner that holds it. In a browser that has a worker of its own, which ends
 * with the work. Node cannot hand an unread file to another thread, so there it stays on this one.
 */
export async function withLearner<Result>(
  file: File,
  { signal, onProgress, workers, ...rest }: LogOptions & { workers?: number },
  use: (learner: Learner | Remote<Learner>, log: LogSummary) => Promise<Result>,
): Promise<Result> {
  if (!(file instanceof Blob))
    refuse('log', '', 'expected a File. In Node, make one with new File([bytes], name).');
  const options = Object.fromEntries(Object.entries(rest).filter(([key]) => key in logOptionFields));
  const thread = node || workers === 0 ? undefined : await startWorker();
  if (!thread) {
    const learner = new (await import('../backtest/learner.js')).Learner();
    return use(learner, await learner.open(file, { ...options, signal }, onProgress));
  }
  try {
    const learner: Remote<Learner> = thread.runner;
    const opened = learner.open(
      file,
      options,
      onProgress && proxy((progress: Progress) => onProgress(progress)),
    );
    return await unlessAborted(
      opened.then((log) => use(learner, log)),
      [signal, thread.lost],
    );
  } finally {
    thread.retire();
  }
}

async function startWorker(): Promise<Connection<Greeter, true> | undefined> {
  sendInputErrors();
  for (const way of WAYS) {
    const thread = await connect<Greeter, true>(way, (learner) => learner.greet()).catch(() => undefined);
    if (thread) return thread;
  }
  return undefined;
}
