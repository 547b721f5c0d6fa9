/** What marks a twin's model as that of a VDEVS run. It stands alone, so that a view need not load the runtime. */
import type { Model } from '../../model/schema.js';

/** The step of a job that no machine is about to work on. No state can have this name. */
export const BETWEEN = 'between steps';
export const [PART, TASK] = ['Part', 'Task'];

/** Its route then says nothing of where parts go, and its machines move them themselves. */
export function isOfRun({ products }: Model): boolean {
  return products[0]?.route[0].id === BETWEEN;
}
