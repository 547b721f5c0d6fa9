import type { MemberActivity, Outline, VdevsRun } from '@shoptwin/core';
import { Trace } from './trace.js';

/** The members that are drawn at once. */
export const PAGE = 120;

/** A page of one coupled model's members, and what they have been doing since it was opened. */
export class Layer {
  readonly members: Outline['members'];
  /** These follow `members`. */
  activity: MemberActivity[] = [];
  readonly utilizations = new Trace<number[]>();

  constructor(
    readonly outline: Outline,
    readonly first: number,
  ) {
    this.members = outline.members.slice(first, first + PAGE);
  }

  async read(run: VdevsRun): Promise<void> {
    this.activity = (await run.activity(this.outline.path)).slice(this.first, this.first + PAGE);
    const { time } = run.status;
    const shares = this.activity.map(({ utilization }) => utilization);
    if (time > 0) this.utilizations.add(time, shares);
  }
}
