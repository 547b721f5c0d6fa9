import type { VdevsResult, VdevsRun, VdevsStatus } from '@shoptwin/core';
import { Layer } from './layer.js';
import { Trace } from './trace.js';

export type Phase = 'ready' | 'running' | 'paused' | 'finished' | 'failed';

/** Real milliseconds between readings of the layer on show. */
const BEAT = 80;
/** It is read at once when the model's time has grown by this factor, as a whole run can fit within a beat. */
const LEAP = 1.1;

/** One run of one text, and what the workbench shows of it. */
export class Trial {
  phase: Phase = 'ready';
  result: VdevsResult | undefined;
  layer!: Layer;
  readonly output = new Trace<number>();
  /** Each counts requests, of which only the latest has effect. */
  private moves = 0;
  private openings = 0;
  private isReadingDue = false;

  constructor(
    private readonly run: VdevsRun,
    readonly text: string,
    private readonly onChange: () => void,
  ) {
    this.output.add(0, 0);
    run.status$.subscribe({
      next: ({ time, output }) => {
        this.output.add(time, output);
        const readAt = this.layer.utilizations.points.at(-1)?.time ?? 0;
        void (time > LEAP * readAt ? this.read() : this.readSoon());
      },
      complete: () => this.moves++,
    });
  }

  /** Of the model that is run. */
  get name(): string {
    return this.run.twinModel!.name!;
  }

  get status(): VdevsStatus {
    return this.run.status;
  }

  canGoOnTo(until: number): boolean {
    const { phase, status } = this;
    return phase !== 'failed' && (phase === 'finished' ? status.time < until : status.time <= until);
  }

  /** `first` is the first member to show. */
  async openLayer(path: string, first = 0): Promise<void> {
    const opening = ++this.openings;
    const layer = new Layer(await this.run.outline(path), first);
    await layer.read(this.run);
    if (opening === this.openings) this.layer = layer;
    this.onChange();
  }

  /** Resolves with the result if it gets to the end. */
  async play(until: number, speed: number | undefined): Promise<VdevsResult | undefined> {
    if (!(await this.move('running', () => this.run.play({ until, speed })))) return undefined;
    const finish = async (): Promise<unknown> => (this.result = await this.run.result());
    return (await this.move('finished', finish)) ? this.result : undefined;
  }

  async pause(): Promise<void> {
    if (this.phase === 'running') await this.move('paused', () => this.run.pause());
  }

  async step(): Promise<void> {
    await this.move('paused', () => this.run.step());
  }

  /** Resolves with whether nothing else was asked of it meanwhile. */
  private async move(phase: Phase, work: () => Promise<unknown>): Promise<boolean> {
    const move = ++this.moves;
    [this.phase, this.result] = [phase, undefined];
    this.onChange();
    try {
      await work();
    } catch (error) {
      if (move !== this.moves) return false;
      this.phase = 'failed';
      throw error;
    } finally {
      await this.read();
    }
    return move === this.moves;
  }

  private async readSoon(): Promise<void> {
    if (this.isReadingDue) return;
    this.isReadingDue = true;
    await new Promise((resolve) => setTimeout(resolve, BEAT));
    this.isReadingDue = false;
    await this.read();
  }

  private async read(): Promise<void> {
    // A closed run has nothing more to tell, and what it last told stays on show.
    await this.layer.read(this.run).catch(() => undefined);
    this.onChange();
  }
}
