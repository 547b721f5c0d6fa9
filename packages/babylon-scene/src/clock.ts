/** Real milliseconds: states further apart than the first are no steady stream, and each takes the second to reach. */
const LONGEST_BEAT = 2000;
const LONE_GLIDE = 300;
/** A shop is live if its states are this near the real clock. It is then taken to run on, for the second at most. */
const LIVE = 60_000;
const PATIENCE = 15 * 60_000;

/**
 * The shop's time between its states. It glides to each new state's instant by the time that the next is due, so
 * it needs to know no speed, and stops by itself when the stream does.
 */
export class Clock {
  /** The real time of the frame, and the shop's, in milliseconds. */
  now = 0;
  time = NaN;
  /** Seconds for clips: they pass while the shop's do, but never faster than real ones. */
  motion = 0;
  /** How far it has come from the previous state to the latest, from 0 to 1. */
  glide = 1;
  private from = NaN;
  private to = NaN;
  private heard = -Infinity;
  private span = 0;
  private runsOn = false;

  get isRunning(): boolean {
    return (this.glide < 1 && this.to > this.from) || (this.runsOn && this.now - this.heard < PATIENCE);
  }

  /** Milliseconds by which the shop's time of the frame is past that of the latest state. It is negative as it glides there. */
  get lead(): number {
    return this.time - this.to;
  }

  /** `jump` is for a state that does not follow from the last, and `held` for one that is known not to be live. */
  hear(at: number, now: number, { jump, held }: { jump: boolean; held: boolean }): void {
    if (!jump) this.advance(now);
    const gap = now - this.heard;
    this.span = jump ? 0 : gap > LONGEST_BEAT ? LONE_GLIDE : 1.1 * gap;
    this.runsOn = !jump && !held && Math.abs(Date.now() - at) < LIVE;
    if (jump) this.time = at;
    [this.from, this.to, this.heard] = [this.time, at, now];
    this.advance(now);
  }

  advance(now: number): void {
    const silence = now - this.heard;
    this.glide = silence < this.span ? silence / this.span : 1;
    const target = this.to + (this.runsOn ? Math.min(silence, PATIENCE) : 0);
    const time = this.glide < 1 ? this.from + this.glide * (target - this.from) : target;
    this.motion += Math.max(0, Math.min(now - this.now, time - this.time)) / 1000;
    [this.now, this.time] = [now, time];
  }
}
