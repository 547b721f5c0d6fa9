import type { Timeline } from '@shoptwin/core';
import type { PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { LazyBody } from '../shared/lazy-body.js';
import { hostStyles, viewStyles } from '../shared/styles.js';
import { TwinView } from '../shared/twin-view.js';
import type { Playback } from './playback.js';
import type { Player } from './player.js';

/**
 * Pauses, changes speed and scrubs through the past and one simulated future, for every view of its shop.
 *
 * @slot actions - Goes at the end of the controls.
 * @slot loading - Shown until the shop has loaded.
 * @slot empty - Shown while there is no model.
 * @slot error - Replaces an error's message.
 * @fires twin-playback - On each jump, pause, play and change of speed.
 * @fires twin-error - A bad speed, instant or length of the future.
 * @csspart frame - Everything.
 * @csspart controls
 * @csspart play
 * @csspart speed
 * @csspart time
 * @csspart badge - Says that the past or a simulated future is on show.
 * @csspart live
 * @csspart scrubber
 */
export class TwinPlayback extends TwinView {
  static override styles = [hostStyles, viewStyles];

  /** The length of the simulated future, in the model's time unit. Default: a day. */
  @property({ type: Number }) ahead?: number | null;

  /** @internal */
  protected override readonly lazy: LazyBody<Playback> = new LazyBody(
    this,
    async () => new (await import('./playback.js')).Playback(this),
  );

  /** What was asked of it before its code or its shop had loaded. */
  private readonly waiting: ((player: Player) => void)[] = [];
  private askedSpeed: number | null | undefined;
  /** The timeline that has been told of `ahead`. */
  private measured: Timeline | undefined;

  /** Times real time. It also paces a simulated shop. Default: that shop's speed, or else 60. */
  get speed(): number | null | undefined {
    return this.player?.speed ?? this.askedSpeed;
  }

  @property({ type: Number }) set speed(speed: number | null | undefined) {
    this.askedSpeed = speed;
    this.command((player) => player.setSpeed(speed));
  }

  get paused(): boolean {
    return this.player?.paused ?? false;
  }

  /** The instant on show, once there is a shop. */
  get time(): string | undefined {
    return this.player?.position.time;
  }

  private get player(): Player | undefined {
    return this.lazy.body?.player;
  }

  /** Plays on from the instant on show. The past goes live when it catches up. */
  play(): void {
    this.command((player) => player.play());
  }

  pause(): void {
    this.command((player) => player.pause());
  }

  /** Pauses at an instant, as ISO 8601 or milliseconds since 1970; or at the nearer end of the scrubber. */
  seek(instant: string | number): void {
    this.command((player) => player.seek(instant));
  }

  live(): void {
    this.command((player) => player.live());
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('ahead')) this.measured = undefined;
    this.catchUp();
  }

  private command(act: (player: Player) => void): void {
    this.waiting.push(act);
    this.catchUp();
  }

  private catchUp(): void {
    const timeline = this.player?.timeline;
    if (!timeline) return;
    const ahead = this.status.hasNoFuture ? 0 : this.ahead;
    if (timeline !== this.measured) this.waiting.unshift(() => timeline.lookAhead(ahead));
    this.measured = timeline;
    if (this.waiting.length > 0) this.lazy.body!.attempt(...this.waiting.splice(0));
  }
}
