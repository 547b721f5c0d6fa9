import { Replicator } from '../forecast/replicate.js';
import { inSlices } from '../forecast/slices.js';
import type { Study } from '../forecast/study.js';

interface Session {
  replicator: Replicator;
  closed: AbortController;
  /** Its latest batch. Batches share one plant, so each waits for the one before. */
  latest: Promise<unknown>;
}

/** Runs replications on the thread that it lives on: a worker's, through Comlink, or the caller's. */
export class Runner {
  private readonly sessions = new Map<number, Session>();

  /** Answers as soon as the thread is running. */
  ready(): true {
    return true;
  }

  open(id: number, study: Study): void {
    this.sessions.set(id, {
      replicator: new Replicator(study),
      closed: new AbortController(),
      latest: Promise.resolve(),
    });
  }

  /**
   * The rows of samples. They are copied to the caller, not transferred: once a thread has given one buffer away,
   * V8 checks for that at every use of every typed array.
   */
  run(id: number, first: number, count: number): Promise<Float64Array> {
    const session = this.sessions.get(id)!;
    const rows = session.latest.then(() =>
      inSlices(session.replicator.run(first, count), session.closed.signal),
    );
    session.latest = rows;
    return rows;
  }

  /** Forgets the study, and stops any work on it within one slice. */
  close(id: number): void {
    this.sessions.get(id)?.closed.abort();
    this.sessions.delete(id);
  }
}
