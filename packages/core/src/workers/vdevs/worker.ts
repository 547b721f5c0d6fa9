/** The entry of the worker that checks and runs VDEVS models. */
import { VdevsRunner } from '../../vdevs/runner.js';
import { exposeHere } from '../expose.js';
import { sendInputErrors } from '../input-errors.js';

sendInputErrors();
exposeHere(new VdevsRunner());
