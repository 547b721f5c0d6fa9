import type { Playhead, Twin } from '@shoptwin/core';
import { Timeline } from '@shoptwin/core/feeds/timeline.js';
import { parse, positive } from '@shoptwin/core/model/fields.js';
import { toInstant } from '@shoptwin/core/model/time.js';
import { EMPTY, finalize, interval, merge, Observable, share, Subject, switchMap, tap } from 'rxjs';
import type { Position } from '../shared/events.js';
import type { Source } from '../shared/source.js';

/** Real milliseconds between pushes to a twin that is playing. */
const BEAT = 100;
/** The longest that a beat counts for, so that a slow one does not make the next slower still. */
const LONGEST_BEAT = 1000;
/** At real time, the past would never catch up with a real shop. */
const USUAL_SPEED = 60;

const players = new WeakMap<Source, Player>();

/** The playback tags of one shop share a player. */
export function playerOf(source: Source): Player {
  if (!players.has(source)) players.set(source, new Player(source));
  return players.get(source)!;
}

/** Chooses the twin that a source's views show. A simulated shop stands still unless it is live and playing. */
export class Player {
  /** Undefined while there is no twin, or nothing subscribes to `running$`. */
  timeline: Timeline | undefined;
  /** Fires on each jump, pause and change of speed, but not as time goes by. */
  readonly moved$ = new Subject<void>();
  /** It records and plays for as long as this is subscribed to. It fires for each new timeline, and on each beat. */
  readonly running$: Observable<unknown>;

  private playhead: Playhead | undefined;
  /** Where the playhead is meant to be, to a fraction of a millisecond; and when that was, by `performance.now()`. */
  private clock = { time: 0, read: 0 };
  private ownSpeed = USUAL_SPEED;

  constructor(private readonly source: Source) {
    const beats = source.each('playback').pipe(
      tap((playback) => playback || this.dropPlayhead()),
      switchMap((playback) => (playback?.playing ? interval(BEAT) : EMPTY)),
      tap(() => this.beat()),
    );
    const recordings = source.followLive((live) => this.record(live));
    this.running$ = merge(recordings, beats).pipe(
      finalize(() => this.show(undefined, true)),
      share(),
    );
  }

  get paused(): boolean {
    const { playback, simulated, held, speed } = this.source.status;
    return playback ? !playback.playing : Boolean(simulated && (held || speed === 0));
  }

  /** A simulated shop has one speed, whether it is live or not. */
  get speed(): number {
    const { simulated, speed = 0 } = this.source.status;
    return simulated && speed > 0 ? speed : this.ownSpeed;
  }

  /** The instant on show, in milliseconds. */
  get time(): number {
    return this.playhead?.twin.now ?? this.timeline!.now;
  }

  get position(): Position {
    const { paused, speed } = this;
    return { when: this.playhead?.when ?? 'live', time: toInstant(this.time), paused, speed };
  }

  setSpeed(speed?: number | null): void {
    this.ownSpeed = parse('speed', positive, speed ?? USUAL_SPEED);
    if (this.source.status.simulated && speed) this.source.pace(speed);
    this.moved$.next();
  }

  play(): void {
    const { playhead } = this;
    const timeline = this.timeline!;
    if (!playhead) return this.live();
    const isOver = playhead.when === 'future' && this.time >= timeline.to;
    this.show(isOver ? timeline.seek(timeline.now + 1) : playhead, true);
  }

  pause(): void {
    if (this.playhead || this.source.status.simulated) this.show(this.playhead, false);
    else this.seek(this.timeline!.now);
  }

  seek(instant: string | number): void {
    const timeline = this.timeline!;
    const playhead = timeline.seek(instant);
    const isHeldThere = this.source.status.simulated && playhead.twin.now === timeline.now;
    this.show(isHeldThere ? undefined : playhead, false);
  }

  live(): void {
    if (this.source.status.speed === 0) this.source.pace(this.speed);
    this.show(undefined, true);
  }

  private record(live: Twin): Observable<void> {
    return new Observable((subscriber) => {
      const timeline = (this.timeline = new Timeline(live));
      this.dropPlayhead();
      subscriber.next();
      return () => {
        timeline.close();
        this.timeline = undefined;
      };
    });
  }

  /** For when something else, such as a new model or state, has put the live twin on show. */
  private dropPlayhead(): void {
    if (!this.playhead) return;
    this.playhead = undefined;
    this.moved$.next();
  }

  private beat(): void {
    const { playhead, timeline, clock, source } = this;
    if (!playhead || !timeline) return;
    const read = performance.now();
    clock.time += Math.min(read - clock.read, LONGEST_BEAT) * this.speed;
    clock.read = read;
    if (playhead.when === 'past' && clock.time >= timeline.now) return this.live();
    try {
      playhead.advance(clock.time);
    } catch (error) {
      this.pause();
      return source.report(error);
    }
    if (playhead.twin.now >= timeline.to) this.pause();
    // The recording has forgotten where it was, and it has jumped.
    else if (playhead.twin !== source.status.twin) this.show(playhead, true);
  }

  /** With no playhead, it shows the live twin. */
  private show(playhead: Playhead | undefined, playing: boolean): void {
    const { source } = this;
    this.playhead = playhead;
    if (playhead) this.clock = { time: playhead.twin.now, read: performance.now() };
    else this.timeline?.renewFuture();
    source.update({
      twin: playhead?.twin ?? source.status.live,
      playback: playhead && { playing, when: playhead.when },
      held: playhead !== undefined || !playing,
    });
    this.moved$.next();
  }
}
