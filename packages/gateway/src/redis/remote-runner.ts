import type { Problem } from '@shoptwin/core';
import type { Study } from '@shoptwin/core/forecast/study.js';
import type { Client } from './client.js';

interface Session {
  key: string;
  sums?: Float64Array;
}

/** The runner of all the threads on a queue. Each of them opens and closes a study, and only the first counts. */
export class RemoteRunner {
  private readonly sessions = new Map<number, Session>();

  constructor(
    private readonly client: Client,
    private readonly queue: string,
  ) {}

  open(id: number, study: Study): void {
    if (!this.sessions.has(id)) this.sessions.set(id, { key: this.client.store(study) });
  }

  async run(id: number, first: number, count: number): Promise<Float64Array | readonly Problem[]> {
    const session = this.sessions.get(id)!;
    const outcome = await this.client.run(this.queue, session.key, first, count);
    if ('failure' in outcome) throw new Error(outcome.failure);
    if ('problems' in outcome) return outcome.problems;
    // They are whole numbers, so the order of the answers does not matter.
    const sums = (session.sums ??= new Float64Array(outcome.sums.length));
    for (let i = 0; i < sums.length; i++) sums[i] += outcome.sums[i];
    return outcome.rows;
  }

  takeSums(id: number): Float64Array {
    const session = this.sessions.get(id)!;
    const { sums = new Float64Array() } = session;
    session.sums = undefined;
    return sums;
  }

  close(id: number): void {
    const session = this.sessions.get(id);
    if (session) this.client.discard(session.key);
    this.sessions.delete(id);
  }
}
