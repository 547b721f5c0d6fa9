/** Runs actions in the order that they come: at once, or when what they are held for has settled. */
export class Backlog {
  /** Resolves once all that is held has been run. */
  cleared: Promise<void> = Promise.resolve();
  private waiting: (() => void)[] | undefined;

  get holding(): boolean {
    return this.waiting !== undefined;
  }

  holdUntil(awaited: Promise<unknown>): void {
    if (this.waiting) return;
    const waiting: (() => void)[] = (this.waiting = []);
    const clear = (): void => {
      this.waiting = undefined;
      for (const action of waiting) action();
    };
    this.cleared = awaited.then(clear, clear);
  }

  run(action: () => void): void {
    if (this.waiting) this.waiting.push(action);
    else action();
  }
}
