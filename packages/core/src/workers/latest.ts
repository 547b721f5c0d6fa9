import { Observable, type OperatorFunction } from 'rxjs';

export type Outcome<Input, Result> = { input: Input; result: Result } | { input: Input; error: unknown };

/**
 * Runs a task for the latest input, one at a time. A newer input cancels the running task, unless that task had
 * itself to cancel or wait for another: it then runs to its end, and the newest input follows. So however fast
 * inputs come, results keep coming, and the last is for the last input. A failure is an outcome, not the end.
 */
export function runLatest<Input, Result>(
  task: (input: Input, signal: AbortSignal) => Promise<Result>,
): OperatorFunction<Input, Outcome<Input, Result>> {
  return (inputs) =>
    new Observable((subscriber) => {
      let running: { controller: AbortController; yields: boolean } | undefined;
      let waiting: { input: Input } | undefined;
      let complete = false;

      async function run(input: Input, yields: boolean): Promise<void> {
        const controller = new AbortController();
        running = { controller, yields };
        waiting = undefined;
        const outcome = await task(input, controller.signal).then(
          (result) => ({ input, result }),
          (error: unknown) => ({ input, error }),
        );
        if (controller.signal.aborted) return;
        running = { controller, yields: false };
        subscriber.next(outcome);
        running = undefined;
        if (waiting && !subscriber.closed) void run((waiting as { input: Input }).input, false);
        else if (complete) subscriber.complete();
      }

      subscriber.add(() => running?.controller.abort());
      return inputs.subscribe({
        next(input) {
          if (running?.yields === false) return void (waiting = { input });
          running?.controller.abort();
          void run(input, running === undefined);
        },
        error: (error) => subscriber.error(error),
        complete() {
          complete = true;
          if (!running) subscriber.complete();
        },
      });
    });
}
