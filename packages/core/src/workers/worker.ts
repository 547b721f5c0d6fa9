/** The entry of a worker, in a browser or in Node. */
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { useLongSlices } from '../forecast/slices.js';
import { node } from './node.js';
import { Runner } from './runner.js';

useLongSlices();
expose(new Runner(), node && nodeEndpoint(node.threads.parentPort!));
