import { customRules, localThreads } from '@shoptwin/core';
import { unlessAborted, type Thread } from '@shoptwin/core/workers/thread.js';
import type { Batch, Outcome } from './protocol.js';
import type { CachedStudy } from './study-cache.js';

/** A worker's threads. Each takes one batch at a time, so that the sums which it gives are that batch's alone. */
export class Crew {
  private readonly free: number[];
  private readonly waiting: ((place: number) => void)[] = [];

  static async start(workers: number): Promise<Crew> {
    const rules = [...customRules.keys()];
    const threads = (): Promise<Thread[]> => localThreads(workers, rules);
    return new Crew((await threads()).length, threads);
  }

  private constructor(
    readonly size: number,
    /** Asked for each batch, as the pool replaces a thread that has died. */
    private readonly threads: () => Promise<Thread[]>,
  ) {
    this.free = Array.from({ length: size }, (_, place) => place);
  }

  /** Undefined if the study has been withdrawn. */
  async run(entry: CachedStudy, { first, count }: Batch): Promise<Outcome | undefined> {
    const study = await entry.study;
    return this.onFreeThread(async (thread) => {
      if (!study || entry.dropped) return undefined;
      const { runner } = thread;
      if (!entry.openOn.has(thread)) {
        entry.openOn.add(thread);
        await runner.open(entry.id, study);
      }
      const rows = await runner.run(entry.id, first, count);
      return ArrayBuffer.isView(rows) ? { rows, sums: await runner.takeSums(entry.id) } : { problems: rows };
    });
  }

  private async onFreeThread<Result>(use: (thread: Thread) => Promise<Result>): Promise<Result> {
    const place = this.free.pop() ?? (await new Promise<number>((resolve) => this.waiting.push(resolve)));
    try {
      const thread = (await this.threads())[place];
      if (!thread) throw new Error('A simulation worker stopped, and could not be started again.');
      return await unlessAborted(use(thread), [thread.lost]);
    } finally {
      const next = this.waiting.shift();
      if (next) next(place);
      else this.free.push(place);
    }
  }
}
