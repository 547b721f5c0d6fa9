/** Long work that lets its thread do other things: it yields wherever it is safe to pause. */
export type Sliced<Result> = Generator<void, Result, void>;

/** How long work holds its thread, in milliseconds. */
let slice = 8;

/** For a thread that has nothing else to do but hear of cancellations. */
export function useLongSlices(): void {
  slice = 50;
}

/** When this thread last came back from a pause. Shared, so that many short jobs in a row still pause. */
let resumedAt = 0;

/** Lets waiting tasks run. Unlike a timer, a message is neither delayed nor throttled in a background tab. */
export function pause(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resumedAt = performance.now();
      resolve();
    };
    port2.postMessage(null);
  });
}

export async function inSlices<Result>(work: Sliced<Result>, signal?: AbortSignal): Promise<Result> {
  for (;;) {
    if (performance.now() - resumedAt > slice) await pause();
    signal?.throwIfAborted();
    const step = work.next();
    if (step.done) return step.value;
  }
}
