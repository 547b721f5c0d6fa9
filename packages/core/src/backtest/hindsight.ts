/** Where a log is cut, what really followed each cut, and what a planner with no simulation would have said. */
import { median, range } from 'd3-array';
import type { EventLog } from '../import/logs/event-log.js';
import { refuse } from '../model/input-error.js';

const DEFAULT_CUTS = 20;
/** The default cuts are in this last share of the rows. */
const TESTED = 0.4;

/** Times are in milliseconds. */
export interface Outcome {
  /** The jobs that had begun and were not complete, with the time that each had left. */
  jobs: { id: string; remaining: number }[];
  /** Over the rows of the jobs that were complete, the median time from the row's finish to its job's, zeros left out. */
  baseline: number;
}

export class Hindsight {
  readonly from: number = Infinity;
  readonly to: number = -Infinity;
  readonly operations: number = 0;
  /** Each job's first start and last finish. One whose work is still open at the log's end finishes then. */
  private readonly began: Float64Array;
  private readonly finished: Float64Array;

  constructor(private readonly log: EventLog) {
    const { size, job, start, end, names } = log;
    this.began = new Float64Array(names.job.length).fill(Infinity);
    this.finished = new Float64Array(names.job.length).fill(-Infinity);
    for (let row = 0; row < size; row++) {
      const first = Number.isNaN(start[row]) ? end[row] : start[row];
      if (Number.isNaN(first)) continue;
      this.operations++;
      this.began[job[row]] = Math.min(this.began[job[row]], first);
      this.finished[job[row]] = Math.max(
        this.finished[job[row]],
        Number.isNaN(end[row]) ? Infinity : end[row],
      );
      this.from = Math.min(this.from, first);
      this.to = Math.max(this.to, Number.isNaN(end[row]) ? first : end[row]);
    }
    if (this.from === Infinity) refuse('log', '', 'it has no operations.');
  }

  /** At shares of the log's span. By default, at evenly spaced rows, as many logs have long gaps. */
  cuts(shares: readonly number[] | undefined): number[] {
    if (shares) return shares.map((share) => Math.round(this.from + share * (this.to - this.from)));
    const { start, end } = this.log;
    const times = end
      .map((time, row) => (Number.isNaN(time) ? start[row] : time))
      .filter(Number.isFinite)
      .sort();
    const cuts = range(DEFAULT_CUTS).map(
      (cut) => times[Math.floor(times.length * (1 - TESTED + (TESTED * cut) / DEFAULT_CUTS))],
    );
    return [...new Set(cuts)];
  }

  outcome(cut: number): Outcome {
    const { job, end, names } = this.log;
    const { began, finished } = this;
    const left = end
      .map((time, row) => (finished[job[row]] <= cut ? finished[job[row]] - time : 0))
      .filter((time) => time > 0);
    const open = range(began.length).filter(
      (one) => began[one] <= cut && cut < Math.min(finished[one], this.to),
    );
    return {
      jobs: open.map((one) => ({ id: names.job[one], remaining: Math.min(finished[one], this.to) - cut })),
      baseline: median(left) ?? 0,
    };
  }
}
