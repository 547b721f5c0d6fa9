import { discover, type Discovery } from '../import/learn/discover.js';
import type { EventLog } from '../import/logs/event-log.js';
import type { LogOptions } from '../import/logs/options.js';
import { readLog } from '../import/logs/read-log.js';
import { refuse } from '../model/input-error.js';
import { END_OF_TIME, MILLISECONDS, toInstant } from '../model/time.js';
import { shown } from '../model/wording.js';
import { Hindsight, type Outcome } from './hindsight.js';

/** What was read from a log. */
export interface LogSummary extends Pick<EventLog, 'columns' | 'notes'> {
  operations: number;
  jobs: number;
  /** Its first and last instants. */
  from: string;
  to: string;
}

/** Holds one log, on the thread that it lives on, and learns from it as often as it is asked. Times are in milliseconds. */
export class Learner {
  private log!: EventLog;
  private hindsight!: Hindsight;
  private zone: string | undefined;

  async open(file: File, options: LogOptions, onProgress?: LogOptions['onProgress']): Promise<LogSummary> {
    const log = (this.log = await readLog(file, { ...options, onProgress }));
    const { from, to, operations } = (this.hindsight = new Hindsight(log));
    const { columns, notes, names } = log;
    this.zone = options.zone;
    return { operations, jobs: names.job.length, from: toInstant(from), to: toInstant(to), columns, notes };
  }

  /** A time on the clock of a log whose times are plain numbers. By default, the log's last instant. */
  instantOf(time: number | undefined): number {
    if (time === undefined) return this.hindsight.to;
    const { timeUnit } = this.log;
    if (!timeUnit)
      refuse(
        'options',
        'at',
        `this log has dates, so give an instant such as "${toInstant(this.hindsight.to)}".`,
      );
    const instant = time * MILLISECONDS[timeUnit];
    if (Math.abs(instant) > END_OF_TIME) refuse('options', 'at', `${time} is too large for a time.`);
    return instant;
  }

  /** `open` names jobs that are known to be in the shop. */
  learn(at: number, open: readonly string[] = []): Discovery {
    const known = new Set(open.length > 0 ? this.log.names.job : []);
    const stranger = open.find((id) => !known.has(id));
    if (stranger !== undefined) refuse('options', 'open', `${shown(stranger)} is not a job of the log.`);
    const discovery = discover(this.log, at, this.zone, new Set(open));
    const { to } = this.hindsight;
    if (at > to)
      discovery.notes.push(
        `The log ends at ${toInstant(to)}. Nothing is taken to have happened since, so jobs that were queued may pass for complete.`,
      );
    return discovery;
  }

  cuts(shares: readonly number[] | undefined): number[] {
    return this.hindsight.cuts(shares);
  }

  outcome(cut: number): Outcome {
    return this.hindsight.outcome(cut);
  }
}
