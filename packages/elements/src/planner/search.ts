import type { Allocation, Design, Plan, PlanOptions, PlanProgress, Trial } from '@shoptwin/core';
import { allocationOf, withAllocation } from '@shoptwin/core/model/lines/allocation.js';
import type { Line } from '@shoptwin/core/model/lines/schema.js';
import type { Layout } from '@shoptwin/core/planner/workshop.js';
import { lineIn, plan, tryLayout } from '@shoptwin/core/workers/plan.js';
import { toError } from '../shared/events.js';

/** A line with an allocation, and its figures once it has been simulated. */
export interface Draft extends Layout {
  line: Line & { allocation: Allocation };
  trial?: Trial;
}

export function draftOf({ line, agvs }: Layout, allocation: Allocation, trial?: Trial): Draft {
  return { line: withAllocation(line, allocation), agvs, trial };
}

/** All that planning can change. */
export function keyOf({
  line: { id, stations, robots, liftPlaces, buffer, allocation },
  agvs,
}: Draft): string {
  const sizes = [liftPlaces, buffer?.safetyStock, agvs.length];
  return JSON.stringify([id, stations, robots, sizes, allocation.processes, allocation.robots]);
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
    return trial && draftOf(this.now!, trial.allocation, trial);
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
      this.now = draftOf({ line, agvs: design.agvs }, allocationOf(line));
      this.now.trial = await tryLayout(design, this.now, options);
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
