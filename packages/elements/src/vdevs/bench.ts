import type { Diagnostic, InputError } from '@shoptwin/core';
import { USUAL_LENGTH } from '@shoptwin/core/vdevs/options.js';
import { checkVdevs, openVdevs } from '@shoptwin/core/workers/vdevs/functions.js';
import { emit, toError } from '../shared/events.js';
import { Draft } from './draft.js';
import type { RunSource } from './run-source.js';
import { Trial } from './trial.js';
import type { TwinVdevs } from './twin-vdevs.js';

/** Checks the draft, runs it, and keeps the views in step with the run. None of its methods rejects. */
export class Bench {
  draft = new Draft();
  trial: Trial | undefined;
  /** What is wrong at a place in the source, and what is wrong elsewhere. */
  problems: readonly Diagnostic[] = [];
  error: Error | undefined;
  private opening: Promise<void> | undefined;
  /** The text that `problems` are of. */
  private judged: string | undefined;
  private life = new AbortController();
  /** Counts what the user and the page have asked for, so that a later wish overrides one that waits for a load. */
  private wishes = 0;

  constructor(
    private readonly host: TwinVdevs,
    private readonly views: RunSource,
  ) {}

  get until(): number {
    return this.host.until ?? USUAL_LENGTH;
  }

  /** Undefined is flat out. */
  get speed(): number | undefined {
    const { speed } = this.host;
    return this.hasDevice('live') ? 1 : speed === Infinity ? undefined : (speed ?? undefined);
  }

  get isRunning(): boolean {
    return this.trial?.phase === 'running';
  }

  get isOpening(): boolean {
    return this.opening !== undefined;
  }

  /** Whether the run is of an earlier text. */
  get isStale(): boolean {
    return this.trial !== undefined && this.trial.text !== this.draft.text;
  }

  hasDevice(...modes: string[]): boolean {
    return Object.values(this.host.devices ?? {}).some((device) =>
      modes.includes(typeof device === 'string' ? device : device?.mode),
    );
  }

  /** A run that has begun is left as it is, so that an edit loses nothing. */
  async check(): Promise<void> {
    const { draft } = this;
    const { text } = draft;
    const problems = await checkVdevs(draft.plainText, draft.options).catch((error) => this.fail(error));
    if (!problems || draft !== this.draft || text !== draft.text || !this.host.isConnected) return;
    if (text === this.judged) return;
    [this.problems, this.error, this.judged] = [problems, undefined, text];
    this.host.requestUpdate();
    const hasBegun = this.trial !== undefined && this.trial.phase !== 'ready';
    if (problems.length === 0 && !hasBegun) await this.open({ isQuiet: true });
  }

  async restart(): Promise<void> {
    this.wishes++;
    this.draft.forgetImports();
    await this.open();
  }

  async play(): Promise<void> {
    const trial = await this.trialToMove();
    if (!trial) return;
    const playing = trial.play(this.until, this.speed);
    this.tellViews();
    const result = await playing.catch((error) => this.fail(error));
    this.tellViews();
    if (result) emit(this.host, 'twin-result', result);
  }

  async pause(): Promise<void> {
    this.wishes++;
    const pausing = this.trial?.pause();
    this.tellViews();
    await pausing;
  }

  async step(): Promise<void> {
    if (this.hasDevice('live'))
      return this.fail('A live device works in real time, so its run cannot be stepped.');
    const stepping = (await this.trialToMove())?.step();
    this.tellViews();
    await stepping?.catch((error) => this.fail(error));
  }

  /** Goes on with the same run, at the speed and to the end that are now asked for. */
  async pace(): Promise<void> {
    this.tellViews();
    if (this.isRunning) await (this.trial!.status.time > this.until ? this.pause() : this.play());
  }

  close(): void {
    this.life.abort();
    this.trial = this.opening = undefined;
    this.views.show();
    this.tellViews();
    this.host.requestUpdate();
  }

  /** With `isQuiet` the page is not told, as of a text that is still being typed. */
  fail(cause: unknown, isQuiet = false): undefined {
    const error = toError(cause);
    const problems = ((error as InputError).problems ?? []) as Diagnostic[];
    const isPlaced = problems.length > 0 && problems.every(({ line }) => line > 0);
    [this.problems, this.error] = isPlaced ? [problems, undefined] : [[], error];
    this.host.requestUpdate();
    if (!isQuiet) emit(this.host, 'twin-error', error);
  }

  /** The run on show if it can go on, and otherwise a new one. */
  private async trialToMove(): Promise<Trial | undefined> {
    const wish = ++this.wishes;
    await this.opened();
    const { trial } = this;
    const isOver = !trial?.canGoOnTo(this.until);
    if (wish === this.wishes && (isOver || (this.isStale && !this.isRunning))) await this.open();
    if (wish !== this.wishes) return undefined;
    this.views.update({ twin: this.views.status.live, playback: undefined });
    return this.trial;
  }

  private async opened(): Promise<void> {
    while (this.opening) await this.opening;
  }

  /** The last run stays on show until this one is ready. */
  private async open({ isQuiet = false } = {}): Promise<void> {
    this.life.abort();
    if (!this.host.isConnected) return;
    if (!this.draft.text.trim()) return this.close();
    const { signal } = (this.life = new AbortController());
    this.opening = this.load(signal)
      .catch((error) => {
        if (signal.aborted) return;
        this.close();
        this.fail(error, isQuiet);
      })
      .finally(() => {
        if (!signal.aborted) this.opening = undefined;
        this.host.requestUpdate();
      });
    this.host.requestUpdate();
    await this.opened();
  }

  private async load(signal: AbortSignal): Promise<void> {
    const { host, draft, views } = this;
    const { text } = draft;
    [this.problems, this.error, this.judged] = [[], undefined, text];
    // From midnight, so that the views' time of day reads as the model's clock.
    const at = new Date(new Date().setHours(0, 0, 0, 0)).toISOString();
    const [seed, devices] = [host.seed ?? undefined, host.devices ?? undefined];
    const run = await openVdevs(draft.plainText, {
      ...draft.options,
      seed,
      devices,
      events: true,
      at,
      signal,
    });
    const trial = new Trial(run, text, () => host.requestUpdate());
    await trial.openLayer(this.trial?.layer.outline.path ?? '').catch(() => trial.openLayer(''));
    if (signal.aborted) return run.close();
    this.trial = trial;
    views.show(run.twinModel, at);
    const { live } = views.status;
    run.events$.subscribe((events) => live?.push(events));
    this.tellViews();
  }

  private tellViews(): void {
    this.views.update({ held: !this.isRunning, speed: this.speed });
  }
}
