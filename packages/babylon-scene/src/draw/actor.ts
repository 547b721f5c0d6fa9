import type { Clock } from '../clock.js';
import type { RuleName } from '../skin/schema.js';
import type { Figure, Outfit, Pose } from './figure.js';
import type { Moment } from './rig.js';
import { eased, type Spot } from './spot.js';

/** Real milliseconds from one status's pose to the next. */
const BLEND = 350;
/** Actors play a looping clip at this many offsets, so that they share poses without moving as one. */
const PHASES = 4;

/** One machine or person: a figure with a status and signals of its own. */
export class Actor {
  readonly figure: Figure;
  outfit: Outfit;
  pose: Pose;
  private status: RuleName = 'default';
  private readonly phase: number;
  private key: string;
  /** When its clip changed, by the real clock, and how it stood then. */
  private began = -Infinity;
  private before: Moment | undefined;
  /** For each joint: where it was when the latest state came, where that puts it, and where it is. NaN with no signal. */
  private readonly amounts: Record<'from' | 'to' | 'now', Float64Array>;
  private driven = false;
  private own: Pose | undefined;
  private solved = NaN;

  constructor(figure: Figure, index: number) {
    this.figure = figure.forActor();
    this.phase = (7 * index + (index >> 2)) % PHASES;
    this.outfit = this.figure.outfit('default');
    this.key = this.keyOfClip();
    this.pose = this.figure.rest;
    const [from, to, now] = [0, 0, 0].map(() => new Float64Array(figure.joints.length).fill(NaN));
    this.amounts = { from, to, now };
  }

  /** Whether `signal` has anything to do for a machine that sends none. */
  get needsSignals(): boolean {
    return this.driven || this.figure.followsProgress;
  }

  /** Returns whether it begins to blend, which it does only if it `may`. */
  become(status: RuleName, clock: Clock, may: boolean): boolean {
    if (status === this.status) return false;
    const [before, { clip, loop }] = [this.moment(clock), this.outfit];
    this.status = status;
    const outfit = (this.outfit = this.figure.outfit(status));
    this.key = this.keyOfClip();
    if (outfit.clip === clip && outfit.loop === loop) return false;
    this.solved = NaN;
    this.began = may ? clock.now : -Infinity;
    this.before = before;
    return may;
  }

  signal(valueOf: (name: string) => number | undefined, smoothly: boolean): void {
    const { from, to, now } = this.amounts;
    const { joints } = this.figure;
    this.driven = false;
    for (let j = 0; j < joints.length; j++) {
      const { signal, sign, scale, offset, motion } = joints[j];
      to[j] = sign * scale * (valueOf(signal) ?? NaN) + offset;
      from[j] = smoothly && !Number.isNaN(now[j]) ? now[j] : to[j];
      // An angle that wraps round goes the short way.
      if (motion === 'turn') from[j] += 360 * Math.round((to[j] - from[j]) / 360);
      this.driven ||= !Number.isNaN(to[j]);
    }
  }

  /** Returns whether it would look different later, with no new state. */
  draw(spot: Spot, clock: Clock): boolean {
    const restless = this.advance(clock);
    this.figure.draw(spot, this.outfit, this.pose);
    return restless;
  }

  /** Brings its pose up to the clock, and returns what `draw` does. */
  advance(clock: Clock): boolean {
    const { figure, outfit, amounts } = this;
    const blend = (clock.now - this.began) / BLEND;
    const moment = this.moment(clock);
    const playing = outfit.seconds > 0 && (outfit.loop ? clock.isRunning : moment.seconds < outfit.seconds);
    const bending = this.driven && this.bend(clock.glide);
    const shares = blend >= 1 && !this.driven && !figure.rig.deforms && (outfit.loop || !playing);
    if (shares) {
      this.pose = outfit.clip === undefined ? figure.rest : figure.sharedPose(this.key, moment);
      this.solved = NaN;
    } else if (bending || this.solved !== moment.seconds) {
      figure.rig.play(moment, this.before, eased(blend));
      figure.joints.forEach((joint, j) => {
        if (this.driven && !Number.isNaN(amounts.now[j])) figure.rig.bend(joint.at, joint, amounts.now[j]);
      });
      this.pose = this.own = figure.solve(this.own);
      this.solved = blend < 1 ? NaN : moment.seconds;
    }
    return playing || blend < 1 || (bending && clock.glide < 1);
  }

  private keyOfClip(): string {
    return `${this.outfit.clip} ${this.outfit.loop && this.phase}`;
  }

  /** Returns whether any joint has moved. */
  private bend(share: number): boolean {
    const { from, to, now } = this.amounts;
    let moved = false;
    for (let j = 0; j < now.length; j++) {
      const amount = share < 1 ? from[j] + share * (to[j] - from[j]) : to[j];
      moved ||= !Object.is(amount, now[j]) || (share < 1 && Math.abs(to[j] - amount) > 0);
      now[j] = amount;
    }
    return moved;
  }

  /** A loop runs with the shop's clock. A clip that plays once is a change of status, and takes real time. */
  private moment({ motion, now }: Clock): Moment {
    const { clip, loop, seconds } = this.outfit;
    if (seconds === 0) return { clip, seconds };
    if (!loop) return { clip, seconds: Math.min((now - this.began) / 1000, seconds) };
    return { clip, seconds: (motion + (seconds * this.phase) / PHASES) % seconds };
  }
}
