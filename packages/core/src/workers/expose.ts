import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { useLongSlices } from '../work/slices.js';
import { node } from './node.js';

/** Makes this thread a worker that serves the object, in a browser or in Node. */
export function exposeHere(api: object): void {
  useLongSlices();
  expose(api, node && nodeEndpoint(node.threads.parentPort!));
}
