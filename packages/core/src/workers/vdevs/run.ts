import { Subject, type Observable } from 'rxjs';
import { object, parse } from '../../model/fields.js';
import { refuse } from '../../model/input-error.js';
import { LIMITS } from '../../model/limits.js';
import type { ModelInput } from '../../model/schema.js';
import type { TwinEvent } from '../../twin/events.js';
import type { Exchange } from '../../vdevs/devices/exchange.js';
import { playFields } from '../../vdevs/option-fields.js';
import { USUAL_LENGTH, type PlayOptions } from '../../vdevs/options.js';
import type { MemberActivity } from '../../vdevs/runtime/activity.js';
import type { Checkpoint } from '../../vdevs/runtime/checkpoint-schema.js';
import type { Outline } from '../../vdevs/runtime/outline.js';
import type { VdevsResult } from '../../vdevs/runtime/result.js';
import type { Report } from '../../vdevs/session.js';
import { pause } from '../../work/slices.js';
import type { Remote } from './threads.js';

export type VdevsStatus = Pick<Report, 'time' | 'transitions' | 'output'>;

const playSchema = object(playFields);
/** Real milliseconds between the reports of a paced run. */
const BEAT = 33;

/** A loaded model, which stands still until it is played or stepped. Close it when it is no longer needed. */
export class VdevsRun {
  /** With the `events` option: the model for a twin that is to follow them. */
  readonly twinModel: ModelInput | undefined;
  status: VdevsStatus;
  private readonly statuses = new Subject<VdevsStatus>();
  private readonly batches = new Subject<TwinEvent[]>();
  readonly status$: Observable<VdevsStatus> = this.statuses.asObservable();
  readonly events$: Observable<TwinEvent[]> = this.batches.asObservable();

  private readonly began: number;
  /** Counts the plays, steps and pauses, each of which ends the one before. */
  private turn = 0;
  private latest: Promise<unknown> = Promise.resolve();
  private wake = (): void => {};
  /** Why it cannot go on. */
  private ending: Error | undefined;

  /** @internal */
  constructor(
    private readonly session: Remote,
    private readonly exchange: Exchange,
    checkpoint: Checkpoint | undefined,
  ) {
    this.twinModel = session.twinModel;
    this.began = checkpoint?.time ?? 0;
    this.status = { time: this.began, transitions: checkpoint?.transitions ?? 0, output: 0 };
    exchange.onReply = () => this.wake();
  }

  /** Resolves when it gets to `until`, or is paused, stepped or played again. An error of the model rejects, and ends the run. */
  async play(options: PlayOptions = {}): Promise<void> {
    const { isLive } = this.exchange;
    const {
      until = this.began + USUAL_LENGTH,
      speed = isLive ? 1 : Infinity,
      onProgress,
    } = parse('options', playSchema, options);
    if (isLive && speed !== 1)
      refuse('options', 'speed', 'a live device works in real time, so the speed is 1.');
    if (until < this.status.time) refuse('options', 'until', `the run is at ${this.status.time} s already.`);
    await this.inTurn(async (isWanted) => {
      let anchor = { time: this.status.time, at: performance.now() };
      const paced = (): number =>
        speed === Infinity ? until : anchor.time + (speed * (performance.now() - anchor.at)) / 1000;
      while (isWanted()) {
        const { time, next, isThere, isHeld } = await this.advance(Math.min(until, paced()), false);
        onProgress?.({ done: time - this.began, total: until - this.began });
        if (isThere && time >= until) return;
        if (isHeld) await this.rest(BEAT, isWanted);
        else if (isThere)
          await this.rest(Math.min(BEAT, (1000 * (Math.min(next, until) - paced())) / speed), isWanted);
        else if (!this.session.isOnWorker) await pause();
        if (isHeld) anchor = { time, at: performance.now() };
      }
    });
  }

  /** Resolves when it stands still. */
  async pause(): Promise<void> {
    await this.inTurn(() => Promise.resolve());
  }

  /** Takes one step: at this instant if it has more, and otherwise at the next. */
  async step(): Promise<void> {
    if (this.exchange.isLive)
      refuse('options', 'devices', 'a live device works in real time, so its run cannot be stepped.');
    await this.inTurn(async (isWanted) => {
      let report = await this.advance(LIMITS.duration, true);
      for (
        const { transitions } = report;
        report.isHeld && report.transitions === transitions && isWanted();
      ) {
        await this.rest(BEAT, isWanted);
        report = await this.advance(report.time, false);
      }
    });
  }

  result(): Promise<VdevsResult> {
    return this.session
      .ask('result')
      .then((result) => (this.session.isOnWorker ? result : structuredClone(result)));
  }

  checkpoint(): Promise<Checkpoint> {
    if (this.ending) return Promise.reject(this.ending);
    return this.session
      .ask('checkpoint')
      .then((saved) => (this.session.isOnWorker ? saved : structuredClone(saved)));
  }

  /** One coupled model's members and wires. Default: the root's. */
  outline(path = ''): Promise<Outline> {
    return this.session.ask('outline', path);
  }

  /** What each of those members is doing now. */
  activity(path = ''): Promise<MemberActivity[]> {
    return this.session.ask('activity', path);
  }

  /** Cancels the calls that its devices are working on, and frees it. */
  close(): void {
    this.ending = new Error('The run is closed.');
    this.turn++;
    this.wake();
    this.exchange.close();
    this.session.ask('close').catch(() => {});
    this.statuses.complete();
    this.batches.complete();
  }

  private inTurn(work: (isWanted: () => boolean) => Promise<void>): Promise<void> {
    const turn = ++this.turn;
    this.wake();
    const done = this.latest.then(() => work(() => turn === this.turn));
    this.latest = done.catch(() => {});
    return done;
  }

  private async advance(until: number, isOneStep: boolean): Promise<Report> {
    if (this.ending) throw this.ending;
    const report = await this.session
      .ask('advance', until, this.exchange.takeNews(), isOneStep)
      .catch((error: Error) => {
        this.exchange.close();
        throw (this.ending = error);
      });
    const { time, transitions, output, calls, events } = report;
    this.exchange.make(calls);
    this.status = { time, transitions, output };
    if (events.length > 0) this.batches.next(events);
    this.statuses.next(this.status);
    return report;
  }

  /** Ends early when a device replies, or the turn is over. */
  private rest(milliseconds: number, isWanted: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, this.exchange.hasReplies || !isWanted() ? 0 : milliseconds);
      this.wake = () => resolve(clearTimeout(timer));
    });
  }
}
