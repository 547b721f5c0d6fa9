import { InputError } from '../model/input-error.js';
import { check, type Checked } from './language/check.js';
import type { Diagnostic, SourceFile } from './language/diagnostics.js';
import { assemble, isComplete } from './load.js';
import { Session, type Setup } from './session.js';

export interface Sources {
  main: SourceFile;
  /** By path: a file's text, or why it cannot be had. */
  imported: Map<string, string | { error: string }>;
}

/** What came of some work, or else the files that it needs first. */
export type Outcome<Result> = { result: Result } | { wanted: string[] };

type Method = {
  [Key in keyof Session]: Session[Key] extends (...args: never[]) => unknown ? Key : never;
}[keyof Session];

/** Calls a method of a session, wherever it is. */
export type Ask = <Name extends Method>(
  method: Name,
  ...args: Parameters<Session[Name]>
) => Promise<Awaited<ReturnType<Session[Name]>>>;

/** Holds sessions on the thread that it lives on: a worker's, through Comlink, or the caller's. */
export class VdevsRunner {
  private readonly sessions = new Map<number, Session>();

  greet(): true {
    return true;
  }

  check(sources: Sources): Outcome<Diagnostic[]> {
    try {
      return withChecked(sources, (checked) => {
        checked.diagnostics.throwIfAny();
        if (isComplete(checked)) assemble(checked, {});
        return [];
      });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return {
        result: error.problems.map((problem) => ({
          file: sources.main.name,
          line: 1,
          column: 1,
          length: 0,
          ...problem,
        })),
      };
    }
  }

  /** Opens nothing if the source calls a function that is registered `elsewhere`. */
  open(
    id: number,
    sources: Sources,
    setup: Setup,
    elsewhere: string[],
  ): Outcome<Pick<Session, 'twinModel'> | undefined> {
    return withChecked(sources, (checked) => {
      if (checked.registered.some(({ text }) => elsewhere.includes(text))) return undefined;
      const session = new Session(checked, setup);
      this.sessions.set(id, session);
      return { twinModel: session.twinModel };
    });
  }

  ask(id: number, method: Method, ...args: unknown[]): unknown {
    const session = this.sessions.get(id);
    if (method === 'close') this.sessions.delete(id);
    if (!session) throw new Error('The run is closed.');
    return (session[method] as (...args: unknown[]) => unknown)(...args);
  }
}

function withChecked<Result>(
  { main, imported }: Sources,
  work: (checked: Checked) => Result,
): Outcome<Result> {
  const checked = check(main, imported);
  return Array.isArray(checked) ? { wanted: checked } : { result: work(checked) };
}
