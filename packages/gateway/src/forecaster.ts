/** Forecasts from the latest state on another thread, one at a time, and only when the shop has changed. */
import { forecast, type ModelInput } from '@shoptwin/core';
import { MILLISECONDS } from '@shoptwin/core/model/time.js';
import type { Health } from './health.js';
import type { Journal } from './store/journal.js';

export interface ForecasterOptions {
  /** In the model's time unit. Default: a week. */
  horizon?: number;
  replications?: number;
  /** Seconds between forecasts; 0 makes none. */
  every: number;
  /** Is given each forecast once it is stored, as `latest` has it. */
  publish?: (json: string) => void;
}

export class Forecaster {
  private readonly stop = new AbortController();
  private timer: NodeJS.Timeout | undefined;
  private n: number | undefined;

  constructor(
    private readonly journal: Journal,
    private readonly health: Health,
    private readonly options: ForecasterOptions,
  ) {}

  start(): void {
    const { every } = this.options;
    if (every > 0 && !this.stop.signal.aborted)
      void this.run().then(() => (this.timer = setTimeout(() => this.start(), 1000 * every).unref()));
  }

  latest(): string {
    const { store, twin } = this.journal;
    return JSON.stringify({
      ...(store.note<object>('forecast') ?? { madeAt: null, forecast: null }),
      trackRecord: twin.trackRecord(),
    });
  }

  close(): void {
    this.stop.abort();
    clearTimeout(this.timer);
  }

  private async run(): Promise<void> {
    const { journal, health } = this;
    const { twin, n } = journal;
    if (n === this.n) return;
    const {
      horizon = (7 * MILLISECONDS.d) / MILLISECONDS[twin.model.timeUnit],
      replications,
      publish,
    } = this.options;
    const { signal } = this.stop;
    const { state } = twin;
    try {
      const model = JSON.parse(journal.model) as ModelInput;
      const result = await forecast(model, { state, horizon, replications, workers: 1, signal });
      signal.throwIfAborted();
      journal.keep(result, state, Date.now());
      this.n = n;
      publish?.(this.latest());
      health.noteOutcome('forecast');
    } catch (error) {
      if (!signal.aborted) health.noteOutcome('forecast', (error as Error).message);
    }
  }
}
