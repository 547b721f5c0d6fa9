import type * as v from 'valibot';
import { finite, instant, nonNegative, object, optional, parse, whole } from '../model/fields.js';
import { LIMITS } from '../model/limits.js';
import { END_OF_TIME, MILLISECONDS } from '../model/time.js';
import type { Twin } from '../twin/twin.js';
import { seedSchema } from '../work/options.js';
import { Future } from './future.js';
import { Recording, type Replay } from './recording.js';

/** A twin takes a longer step of its clock for a mistyped year. */
const FURTHEST = 365 * MILLISECONDS.d;

const optionsSchema = object({
  ahead: optional(nonNegative),
  seed: seedSchema,
  events: optional(whole(1, 1e9), LIMITS.recordedEvents),
});

export type TimelineOptions = v.InferInput<typeof optionsSchema>;

/** A place on a timeline, which can move forward. */
export interface Playhead {
  readonly when: 'past' | 'future';
  /** The shop at that place. Its `now` is the instant. */
  readonly twin: Twin;
  /** Pushes what happened up to a later instant to `twin`, ending in a `tick`. It stops at the end of its past or future. */
  advance(instant: string | number): void;
}

/** A live twin's recorded past, and one simulated future. Instants are in milliseconds since 1970. */
export class Timeline {
  private span = MILLISECONDS.d;
  private readonly seed: number;
  private readonly events: number;
  private readonly past: Recording;
  /** `heard` is how many live events there had been when it began. */
  private branch: { future: Future; heard: number } | undefined;

  /** It records from now until `close()`. Throws an `InputError` for a bad option. */
  constructor(
    readonly live: Twin,
    options: TimelineOptions = {},
  ) {
    const { ahead, seed, events } = parse('options', optionsSchema, options);
    [this.seed, this.events] = [seed, events];
    this.lookAhead(ahead);
    this.past = new Recording(live, this.events);
  }

  get from(): number {
    return this.past.from ?? this.now;
  }

  get now(): number {
    const { live } = this;
    return Number.isFinite(live.now) ? live.now : Date.parse(live.state.at);
  }

  get to(): number {
    const { span, now } = this;
    const end = Math.min(now + span, this.branch?.future.end ?? Infinity, END_OF_TIME - 1);
    return Math.max(now, Math.round(end));
  }

  /** Sets the length of the future, in the model's time unit. Default: a day. */
  lookAhead(ahead?: number | null): void {
    const unit = MILLISECONDS[this.live.model.timeUnit];
    const length = parse('ahead option', nonNegative, ahead ?? MILLISECONDS.d / unit);
    this.span = Math.min(length * unit, FURTHEST);
  }

  /** A new twin at the instant, or at the nearer end of the timeline. Throws an `InputError` for a bad instant. */
  seek(instant: string | number): Playhead {
    const time = Math.min(Math.max(millisecondsOf(instant), this.from), this.to);
    if (time <= this.now) {
      this.renewFuture();
      return playheadIn('past', this.past, time, (wanted) => Math.min(Math.max(wanted, this.from), this.now));
    }
    const { future } = (this.branch ??= {
      future: new Future(this.live, this.seed, this.events),
      heard: this.past.length,
    });
    const reach = (wanted: number): number => future.reach(Math.min(wanted, this.to));
    return playheadIn('future', future.recording, reach(time), reach);
  }

  /** Has the next seek into the future start from the live twin as it is then. A seek into the past does so too. */
  renewFuture(): void {
    if (this.branch?.heard !== this.past.length) this.branch = undefined;
  }

  close(): void {
    this.past.stop();
  }
}

/** `reach` gives the instant nearest to a wanted one that the recording holds. */
function playheadIn(
  when: Playhead['when'],
  recording: Recording,
  start: number,
  reach: (wanted: number) => number,
): Playhead {
  let replay: Replay = recording.replayTo(start);
  return {
    when,
    get twin() {
      return replay.twin;
    },
    advance(instant) {
      const time = reach(millisecondsOf(instant));
      if (time >= replay.twin.now && !recording.advance(replay, time)) replay = recording.replayTo(time);
    },
  };
}

function millisecondsOf(given: string | number): number {
  if (typeof given === 'number') return Math.round(parse('instant', finite, given));
  return Date.parse(parse('instant', instant, given));
}
