/**
 * `shoptwin/worker`: a module that imports this is a worker entry. On any other thread it only registers its
 * rules, so one file serves both.
 */
import { node, WORKER_NAME } from './node.js';
import { serve } from './serve.js';

export { registerRule, type CustomRule, type WaitingJob } from '../model/rules.js';

if ((node ? node.threads.workerData : (globalThis as { name?: string }).name) === WORKER_NAME) serve();
