/** The entry of the worker that reads a log and learns from it, so that a page's thread need not. */
import { expose } from 'comlink';
import { Learner } from '../backtest/learner.js';
import { sendInputErrors } from './input-errors.js';

sendInputErrors();
expose(Object.assign(new Learner(), { greet: () => true }));
