/** Puts a line in a twin's model, unless the parts on the floor would be lost by it. */
import type { Design, Twin } from '@shoptwin/core';
import { InputError } from '@shoptwin/core/model/input-error.js';
import type { Layout } from '@shoptwin/core/planner/workshop.js';

export function withLayout(design: Design, { line, agvs }: Layout): Design {
  return { ...design, agvs, lines: design.lines.map((other) => (other.id === line.id ? line : other)) };
}

/** Why the twin's state does not fit a model; undefined if it does. */
export function misfitOf(twin: Twin, design: Design): string | undefined {
  try {
    twin.withModel(design);
    return undefined;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // The message is meant for the author of a state, and would suggest moving the job.
    const [{ place, message }] = error.problems;
    const job = twin.state.jobs[Number(/^jobs\[(\d+)\]/.exec(place)?.[1])];
    return job?.machine ? `${job.machine} holds ${job.id}, which it could not finish.` : message;
  }
}
