import { exposeHere } from './expose.js';
import { Runner } from './runner.js';

/** Makes this thread a worker of the pool. */
export function serve(): void {
  exposeHere(new Runner());
}
