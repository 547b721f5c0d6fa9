import type { Remote } from 'comlink';
import { connect, type Connection, type Launch } from './thread.js';

/** Numbered workers of one kind. Each is started when it is first asked for, and again if it dies. */
export class Places<Api, Greeting> {
  private readonly started = new Map<number, Promise<Connection<Api, Greeting> | undefined>>();

  constructor(
    private ways: readonly Launch[],
    private readonly greet: (runner: Remote<Api>) => Promise<Greeting>,
  ) {}

  /** Undefined if the host allows no worker. */
  at(place: number): Promise<Connection<Api, Greeting> | undefined> {
    if (!this.started.has(place)) this.started.set(place, this.start(place));
    return this.started.get(place)!;
  }

  retire(): void {
    for (const thread of this.started.values()) void thread.then((running) => running?.retire());
  }

  private async start(place: number): Promise<Connection<Api, Greeting> | undefined> {
    for (const way of this.ways) {
      const thread = await connect(way, this.greet).catch(() => undefined);
      thread?.lost.addEventListener('abort', () => this.started.delete(place));
      if (thread) return thread;
      this.ways = this.ways.filter((other) => other !== way);
    }
    return undefined;
  }
}
