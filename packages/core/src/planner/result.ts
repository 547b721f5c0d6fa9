import type { Additions } from './addition-search.js';
import type { Settings } from './options.js';
import type { Trial, Trials } from './trials.js';

export interface Plan extends Trial {
  line: string;
  method: Settings['method'];
  /** The ids of the processes, in order. */
  processes: string[];
  /** The allocations that were simulated, and that there are. */
  evaluations: number;
  allocations: number;
  /** The share by which any allocation could still beat it; 0 when it is proven best. */
  gap: number;
  /** The line as its model has it. */
  before: Trial;
  records: Trials['records'];
  /** Set when the target is not met. */
  additions?: Additions;
}
