/** What has gone wrong, for the health check and the log. */
export type Log = (line: string) => void;

/** Causes that are kept, and characters in each. */
const [LATEST, LONGEST] = [20, 500];
/** Milliseconds between lines of the log about malformed messages. */
const QUIET = 5000;

export class Health {
  readonly malformed = { count: 0, latest: [] as { at: Date; source: string; cause: string }[] };
  readonly sources: Record<string, { isConnected: boolean; cause?: string }> = {};
  /** Why each of these last failed, until it next succeeds. */
  readonly failures: Partial<Record<'store' | 'upkeep' | 'forecast', string>> = {};
  private loggedAt = -Infinity;

  constructor(private readonly log: Log) {}

  get isWell(): boolean {
    return !this.failures.store && Object.values(this.sources).every(({ isConnected }) => isConnected);
  }

  noteMalformed(source: string, whole: string): void {
    const { malformed } = this;
    const cause = whole.slice(0, LONGEST);
    malformed.count++;
    if (malformed.latest.push({ at: new Date(), source, cause }) > LATEST) malformed.latest.shift();
    if (performance.now() - this.loggedAt < QUIET) return;
    this.loggedAt = performance.now();
    this.log(`${source}: left out a message (${malformed.count} so far). ${cause}`);
  }

  noteConnection(source: string, isConnected: boolean, cause?: string): void {
    const before = this.sources[source];
    this.sources[source] = { isConnected, cause };
    if (before?.isConnected !== isConnected || before.cause !== cause)
      this.log(`${source}: ${isConnected ? 'connected' : 'not connected'}.${cause ? ` ${cause}` : ''}`);
  }

  /** With no cause, that it has succeeded. */
  noteOutcome(work: keyof Health['failures'], cause?: string): void {
    if (this.failures[work] !== cause) this.log(`${work}: ${cause ?? 'working again.'}`);
    this.failures[work] = cause;
  }
}
