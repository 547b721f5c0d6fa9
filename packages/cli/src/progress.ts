import type { Progress } from '@shoptwin/core';

/** Milliseconds before progress first shows, and between updates: on a terminal, and in a log. */
const QUIET = 1000;
const BEAT = process.stderr.isTTY ? 100 : 2000;

/** Shows the progress of long work on stderr. A terminal gets one line, which is wiped at the end. */
export async function withProgress<Result>(
  work: (onProgress: (progress: Progress) => void) => Promise<Result>,
  doing = 'Simulating',
): Promise<Result> {
  const wipe = process.stderr.isTTY ? '\r\x1b[K' : '';
  let next = performance.now() + QUIET;
  try {
    return await work(({ done, total }) => {
      if (performance.now() < next) return;
      next = performance.now() + BEAT;
      process.stderr.write(`${wipe}${doing}: ${Math.floor((100 * done) / total)}%${wipe ? '' : '\n'}`);
    });
  } finally {
    process.stderr.write(wipe);
  }
}
