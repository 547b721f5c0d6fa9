import type { Progress } from '../work/options.js';
import { Samples } from '../forecast/samples.js';
import type { Study } from '../forecast/study.js';
import { InputError } from '../model/input-error.js';
import type { Runner } from './runner.js';
import { unlessAborted, type Thread } from './thread.js';

/** The most events in one batch: some tens of milliseconds, so that progress moves and messages stay few. */
const BATCH_EVENTS = 300_000;
/** The most samples in one batch, which bounds the time that its message takes to read. */
const BATCH_SAMPLES = 200_000;

let studies = 0;

/**
 * Hands out batches of replications to whichever thread is free, and gathers their samples. It goes in rounds:
 * `wanted` says how many replications there should be in all, until it asks for no more.
 */
export async function distribute(
  study: Study,
  threads: readonly Thread[],
  wanted: (samples: Samples) => number | Promise<number>,
  signal: AbortSignal | undefined,
  onProgress: ((progress: Progress) => void) | undefined,
): Promise<Samples> {
  const samples = new Samples(study);
  const largest = Math.min(BATCH_EVENTS / study.cost, BATCH_SAMPLES / samples.columns.width);
  let handedOut = 0;
  let done = 0;
  let ended = false;

  async function feed(id: number, { runner }: Thread): Promise<void> {
    const total = samples.count;
    while (!ended && handedOut < total) {
      // Batches shrink toward the end, so that the threads finish together.
      const count = Math.ceil(Math.min(largest, (total - handedOut) / (4 * threads.length)));
      const first = handedOut;
      handedOut += count;
      samples.setRows(first, await rowsOf(runner.run(id, first, count)));
      done += count;
      if (!ended) onProgress?.({ done, total });
    }
  }

  async function runRounds(id: number): Promise<void> {
    for (let total = await wanted(samples); !ended && total > done; total = await wanted(samples)) {
      samples.grow(total);
      // Two batches are out to each thread, so that it has the next in hand while the last is on its way back.
      await Promise.all([...threads, ...threads].map((thread) => feed(id, thread)));
    }
    for (const sums of await Promise.all(threads.map(async ({ runner }) => runner.takeSums(id))))
      for (let i = 0; i < sums.length; i++) samples.sums[i] += sums[i];
  }

  await whileOpen(study, threads, signal, runRounds).finally(() => (ended = true));
  return samples;
}

/** All of a small study's replications on one thread, in one round trip, without the ledger's sums. */
export async function sampleAtOnce(
  study: Study,
  thread: Thread,
  signal: AbortSignal | undefined,
): Promise<Samples> {
  const samples = new Samples(study);
  samples.grow(study.replications);
  await whileOpen(study, [thread], signal, async (id) =>
    samples.setRows(0, await rowsOf(thread.runner.run(id, 0, study.replications))),
  );
  return samples;
}

async function rowsOf(answer: ReturnType<Runner['run']>): Promise<Float64Array> {
  const rows = await answer;
  if (!ArrayBuffer.isView(rows)) throw new InputError('model', rows);
  return rows;
}

/** Has the threads know the study, by an id, for as long as the work lasts. */
async function whileOpen(
  study: Study,
  threads: readonly Thread[],
  signal: AbortSignal | undefined,
  work: (id: number) => Promise<void>,
): Promise<void> {
  const id = studies++;
  const releases = threads.map((thread) => thread.hold());
  try {
    const opening = threads.map(async ({ runner }) => runner.open(id, study));
    await unlessAborted(Promise.all([...opening, work(id)]), [signal, ...threads.map(({ lost }) => lost)]);
  } finally {
    for (const { runner } of threads) void runner.close(id);
    for (const release of releases) release();
  }
}
