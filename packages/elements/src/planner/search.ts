import type { Allocation, Design, Plan, PlanOptions, PlanProgress, Trial } from '@shoptwin/core';
import { allocationOf } from '@shoptwin/core/model/lines/allocation.js';
import type { Line } from '@shoptwin/core/model/lines/schema.js';
import { lineIn, plan, tryLine } from '@shoptwin/core/workers/plan.js';
import { toError } from '../shared/events.js';

/** A line with an allocation, and its figures once it has been simulated. */
export interface Draft {
  line: Line & { allocation: Allocation };
  trial?: Trial;
}

export function draftOf(line: Line, trial: Trial): Draft {
  return { line: { ...line, allocation: trial.allocation }, trial };
}

/** All that planning can change of a line. */
export function keyOf({ line: { id, stations, robots, liftPlaces, allocation } }: Draft): string {
  return JSON.stringify([id, stations, robots, liftPlaces, allocation.processes, allocation.robots]);
}

/** One run of `plan()`, with all that it has found so far. */
export class Search {
  status: 'running' | 'done' | 'cancelled' | 'failed' = 'running';
  /** The line as the model has it. */
  now?: Draft;
  progress?: PlanProgress;
  plan?: Plan;
  error?: Error;
  private readonly controller = new AbortController();

  constructor(
    readonly design: Design,
    readonly options: PlanOptions,
  ) {}

  get best(): Draft | undefined {
    const trial = this.plan ?? this.progress?.best;
    return trial && draftOf(this.now!.line, trial);
  }

  /** It never rejects. */
  async run(onChange: () => void): Promise<void> {
    const { design } = this;
    const { signal } = this.controller;
    const options = { ...this.options, signal };
    const onProgress = (progress: PlanProgress): void => {
      if (!signal.aborted) this.progress = progress;
      onChange();
    };
    try {
      const line = lineIn(design.lines, options.line);
      this.now = { line: { ...line, allocation: allocationOf(line) } };
      this.now.trial = await tryLine(line, design.timeUnit, options);
      const found = await plan(design, { ...options, onProgress });
      if (!signal.aborted) [this.plan, this.status] = [found, 'done'];
    } catch (error) {
      if (!signal.aborted) [this.error, this.status] = [toError(error), 'failed'];
    }
    onChange();
  }

  cancel(): void {
    if (this.status === 'running') this.status = 'cancelled';
    this.controller.abort();
  }
}
