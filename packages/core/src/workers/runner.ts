import { Replicator } from '../forecast/replicate.js';
import { inSlices } from '../work/slices.js';
import type { Study } from '../forecast/study.js';
import { InputError, type Problem } from '../model/input-error.js';
import { ruleNames } from '../model/rules.js';

interface Session {
  replicator: Replicator;
  closed: AbortController;
  /** Its latest batch. Batches share one plant, so each waits for the one before. */
  latest: Promise<unknown>;
}

/** Runs replications on the thread that it lives on: a worker's, through Comlink, or the caller's. */
export class Runner {
  private readonly sessions = new Map<number, Session>();

  /** The dispatch rules that this thread knows. It answers as soon as the thread is running. */
  rules(): string[] {
    return ruleNames();
  }

  open(id: number, study: Study): void {
    this.sessions.set(id, {
      replicator: new Replicator(study),
      closed: new AbortController(),
      latest: Promise.resolve(),
    });
  }

  /**
   * The rows of samples, or why the model was refused, as an error would lose its class on the way. Rows are
   * copied, not transferred: once a thread has given a buffer away, V8 checks for that at every use of any other.
   */
  run(id: number, first: number, count: number): Promise<Float64Array | readonly Problem[]> {
    const session = this.sessions.get(id)!;
    const rows = session.latest.then(() =>
      inSlices(session.replicator.run(first, count), session.closed.signal),
    );
    session.latest = rows;
    return rows.catch((error) => (error instanceof InputError ? error.problems : Promise.reject(error)));
  }

  /** The ledger's sums over the replications that this thread has run since they were last taken. */
  takeSums(id: number): Float64Array {
    const { sums } = this.sessions.get(id)!.replicator;
    const taken = sums.slice();
    sums.fill(0);
    return taken;
  }

  /** Forgets the study, and stops any work on it within one slice. */
  close(id: number): void {
    this.sessions.get(id)?.closed.abort();
    this.sessions.delete(id);
  }
}
