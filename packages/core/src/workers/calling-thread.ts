/** Loaded only when it is needed, so that a page with workers holds the plant in them alone. */
import { Runner } from './runner.js';
import type { Thread } from './thread.js';

export const callingThread: Thread = {
  runner: new Runner(),
  greeting: [],
  lost: new AbortController().signal,
  hold: () => () => {},
  retire() {},
};
