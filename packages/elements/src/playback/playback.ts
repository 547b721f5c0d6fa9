import { html, type TemplateResult } from 'lit';
import { animationFrameScheduler, auditTime, finalize, merge, switchMap, tap, type Observable } from 'rxjs';
import { emit, toError } from '../shared/events.js';
import { failuresUpToNow } from '../shared/failures.js';
import { number } from '../shared/formats.js';
import { icon } from '../shared/icons.js';
import type { Body } from '../shared/lazy-body.js';
import { panelStyles } from '../shared/panel-styles.js';
import type { Source } from '../shared/source.js';
import { playerOf, type Player } from './player.js';
import { Scale } from './scale.js';
import { scrubber } from './scrubber.js';
import { playbackStyles } from './styles.js';
import type { TwinPlayback } from './twin-playback.js';

const SPEEDS = [1, 10, 60, 600, 3600];
/** Of the failures that have ended, the latest this many are marked. */
const MOST_MARKS = 100;

export class Playback implements Body {
  readonly styles = [panelStyles, playbackStyles];
  private joined: Player | undefined;
  /** Of the last thing that was asked of it. */
  private error: Error | undefined;
  /** Where the thumb has been put since the last frame. */
  private scrubbed: number | 'now' | undefined;

  constructor(private readonly host: TwinPlayback) {}

  /** Undefined until there is a shop to play. */
  get player(): Player | undefined {
    return this.joined?.timeline && this.joined;
  }

  watch(source$: Observable<Source>): Observable<unknown> {
    const { host } = this;
    return source$.pipe(
      switchMap((source) => {
        const player = (this.joined = playerOf(source));
        const moves = player.moved$.pipe(
          tap(() => player.timeline && emit(host, 'twin-playback', player.position)),
        );
        return merge(
          player.running$,
          moves,
          source.followLive(({ change$ }) => change$),
        );
      }),
      auditTime(0, animationFrameScheduler),
      tap(() => host.requestUpdate()),
      finalize(() => (this.joined = undefined)),
    );
  }

  /** Does each thing with the player, and reports what goes wrong. */
  attempt(...acts: ((player: Player) => void)[]): void {
    this.error = undefined;
    for (const act of acts) {
      try {
        if (this.player) act(this.player);
      } catch (error) {
        emit(this.host, 'twin-error', (this.error = toError(error)));
      }
    }
    this.host.requestUpdate();
  }

  render(): TemplateResult {
    const { host, player } = this;
    if (!player) return host.renderPlaceholder('Loading the shop…');
    const { formats } = host;
    const { position, time } = player;
    const { when, paused, speed } = position;
    const timeline = player.timeline!;
    const failures = failuresUpToNow(timeline.live, MOST_MARKS);
    const isLive = when === 'live' && !paused;
    return html`<div class="controls" part="controls" role="group" aria-label="Playback">
        <button
          class="play"
          part="play"
          aria-label=${paused ? 'Play' : 'Pause'}
          @click=${() => (paused ? host.play() : host.pause())}
        >
          ${icon(paused ? 'working' : 'blocked')}
        </button>
        ${this.renderSpeeds(speed)}
        <p class="reading">
          <time part="time" datetime=${position.time}>${formats.toTheSecond(time)}</time>${host.renderBadge()}
        </p>
        <button
          class="go-live ${isLive ? 'good' : ''}"
          part="live"
          aria-pressed=${isLive}
          @click=${() => host.live()}
        >
          ${icon('idle')}Live
        </button>
        <slot name="actions"></slot>
      </div>
      ${scrubber(new Scale(timeline), position, failures, formats, (instant) => this.scrub(instant))}
      ${host.renderError(this.error ?? formats.error)}`;
  }

  private renderSpeeds(speed: number): TemplateResult {
    const choose = ({ target }: Event): void =>
      void (this.host.speed = Number((target as HTMLSelectElement).value));
    const speeds = [...new Set([...SPEEDS, speed])].sort((a, b) => a - b);
    return html`<select part="speed" aria-label="Speed, times real time" @change=${choose}>
      ${speeds.map((one) => html`<option value=${one} .selected=${one === speed}>${number(one, 2)}×</option>`)}
    </select>`;
  }

  /** A drag asks for more instants than there are frames to show them in. */
  private scrub(instant: number | 'now'): void {
    if (this.scrubbed === undefined) requestAnimationFrame(() => this.seekScrubbed());
    this.scrubbed = instant;
  }

  private seekScrubbed(): void {
    const instant = this.scrubbed!;
    this.scrubbed = undefined;
    this.attempt((player) => (instant === 'now' ? player.live() : player.seek(instant)));
  }
}
