import { setTimeout as sleep } from 'node:timers/promises';
import { BEAT } from './protocol.js';

/** Waits for one beat, or less if the signal aborts. Says whether to go on. */
export function nextBeat(signal: AbortSignal): Promise<boolean> {
  return sleep(BEAT, true, { signal }).catch(() => false);
}
