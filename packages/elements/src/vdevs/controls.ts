import { html, nothing, type TemplateResult } from 'lit';
import { counted, number } from '../shared/formats.js';
import { icon } from '../shared/icons.js';
import type { Bench } from './bench.js';
import type { Phase } from './trial.js';
import type { TwinVdevs } from './twin-vdevs.js';

const SPEEDS = [1, 3, 10, 60, 600, 3600, Infinity];
const PHASES: Record<Phase, [name: string, tone: string]> = {
  ready: ['Ready', ''],
  running: ['Running', 'good'],
  paused: ['Paused', ''],
  finished: ['Finished', 'info'],
  failed: ['Stopped by an error', 'bad'],
};

/** Seconds as h:mm:ss. */
function clockOf(seconds: number): string {
  const twoDigits = (value: number): string => String(Math.floor(value % 60)).padStart(2, '0');
  return `${Math.floor(seconds / 3600)}:${twoDigits(seconds / 60)}:${twoDigits(seconds)}`;
}

export function factsOf({ trial }: Bench): string {
  return trial ? counted(trial.status.transitions, 'transition') : 'No run';
}

export function phasePill(bench: Bench): TemplateResult {
  const [name, tone] = bench.trial ? PHASES[bench.trial.phase] : [];
  const isBehind = bench.isStale && bench.trial!.phase !== 'ready';
  return html`<span class="tools" role="status">
    ${name ? html`<span class="pill ${tone}">${name}</span>` : nothing}
    ${isBehind ? html`<span class="pill warn">Edited since this run began</span>` : nothing}
    ${bench.hasDevice('live', 'held') ? html`<span class="pill warn">${icon('warning')}Real devices</span>` : nothing}
  </span>`;
}

export function controls(host: TwinVdevs, bench: Bench): TemplateResult {
  const { isRunning, speed = Infinity } = bench;
  const time = bench.trial?.status.time ?? 0;
  const isLive = bench.hasDevice('live');
  const speeds = [...new Set([...SPEEDS, speed])].sort((a, b) => a - b);
  const choose = ({ target }: Event): void => void (host.speed = Number((target as HTMLSelectElement).value));
  const milliseconds = String(Math.floor((1000 * time) % 1000)).padStart(3, '0');
  return html`<p class="clock" part="clock" role="timer" aria-label="The model's time">
      <b>${clockOf(time)}</b><span class="muted">.${milliseconds} of ${clockOf(bench.until)}</span>
    </p>
    <div class="tools" part="controls" role="group" aria-label="Run">
      <button class="run" @click=${() => (isRunning ? host.pause() : host.play())}>
        ${icon(isRunning ? 'blocked' : 'working')}${isRunning ? 'Pause' : 'Run'}
      </button>
      <button ?disabled=${isLive} @click=${() => host.step()}>Step</button>
      <button @click=${() => host.restart()}>Restart</button>
      <select aria-label="Speed, times real time" ?disabled=${isLive} @change=${choose}>
        ${speeds.map(
          (one) =>
            html`<option value=${one} .selected=${one === speed}>
              ${one === Infinity ? 'Flat out' : `${number(one, 2)}×`}
            </option>`,
        )}
      </select>
    </div>`;
}
