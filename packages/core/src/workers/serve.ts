import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { useLongSlices } from '../work/slices.js';
import { node } from './node.js';
import { Runner } from './runner.js';

/** Makes this thread a worker of the pool, in a browser or in Node. */
export function serve(): void {
  useLongSlices();
  expose(new Runner(), node && nodeEndpoint(node.threads.parentPort!));
}
