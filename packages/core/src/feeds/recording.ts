import { bisectRight } from 'd3-array';
import type { Subscription } from 'rxjs';
import { toInstant } from '../model/time.js';
import type { TwinEvent } from '../twin/events.js';
import type { Twin } from '../twin/twin.js';

/** The fewest events between two checkpoints, which take a millisecond or two to replay. */
const LEAST_REEL = 1000;

/** A checkpoint, and the events that followed it. */
interface Reel {
  start: Twin;
  /** How many events came before it. */
  offset: number;
  room: number;
  events: TwinEvent[];
  /** The twin's clock after each event. It never goes back, even where the events' own instants do. */
  clocks: number[];
}

/** A twin that is being told a recording's events, and how many of them it has had. */
export interface Replay {
  readonly twin: Twin;
  told: number;
}

/** The latest events that a twin was told, from which it can be rebuilt as it was. Instants are in milliseconds. */
export class Recording {
  /** How many events there have been, the forgotten ones included. */
  length = 0;
  private readonly reels: Reel[] = [];
  private readonly listening: Subscription;

  /** It keeps `most` events at least, and one reel more at most. */
  constructor(
    private readonly twin: Twin,
    private readonly most: number,
  ) {
    this.startReel();
    this.listening = twin.event$.subscribe((event) => this.add(event));
  }

  /** The earliest instant that can be rebuilt. Undefined until the twin has a clock. */
  get from(): number | undefined {
    const [{ start, clocks }] = this.reels;
    return Number.isFinite(start.now) ? start.now : clocks.find(Number.isFinite);
  }

  /** The twin as it was just before its clock passed the instant, with its clock at that instant. */
  replayTo(instant: number): Replay {
    const { start, offset } = this.reels.findLast(({ start }) => start.now <= instant) ?? this.reels[0];
    const replay = { twin: start.fork(), told: offset };
    this.advance(replay, instant);
    return replay;
  }

  /** Tells a replay all up to a later instant, in one push. Returns false if some of that has been forgotten. */
  advance(replay: Replay, instant: number): boolean {
    if (replay.told < this.reels[0].offset) return false;
    const due = this.reels.flatMap(({ offset, events, clocks }) =>
      events.slice(Math.max(0, replay.told - offset), bisectRight(clocks, instant)),
    );
    replay.told += due.length;
    due.push({ type: 'tick', at: toInstant(instant) });
    replay.twin.push(due);
    return true;
  }

  stop(): void {
    this.listening.unsubscribe();
  }

  private add(event: TwinEvent): void {
    const { reels } = this;
    const { events, clocks, room } = reels.at(-1)!;
    events.push(event);
    clocks.push(this.twin.now);
    this.length++;
    if (events.length === room) this.startReel();
    if (reels.length > 1 && this.length - reels[1].offset >= this.most) reels.shift();
  }

  /** Checkpoints of a large shop are further apart, so that they take no more memory than the events between them. */
  private startReel(): void {
    const start = this.twin.fork();
    const { model, state, history } = start;
    const listed = history.operations.length + history.failures.length;
    const weight = 2 * state.jobs.length + 4 * model.machines.length + Math.ceil(listed / 20);
    this.reels.push({
      start,
      offset: this.length,
      room: Math.max(LEAST_REEL, weight),
      events: [],
      clocks: [],
    });
  }
}
