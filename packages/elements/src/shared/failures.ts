import type { PastFailure, Twin } from '@shoptwin/core';

/** The latest `most` failures that have ended, and those that are still going on. */
export function failuresUpToNow({ history, state }: Twin, most = Infinity): PastFailure[] {
  const ongoing = Object.entries(state.machines).flatMap(([machine, { status, since = state.at }]) =>
    status === 'down' ? { machine, from: Date.parse(since), to: Date.parse(state.at) } : [],
  );
  return [...history.failures.slice(-most), ...ongoing];
}
