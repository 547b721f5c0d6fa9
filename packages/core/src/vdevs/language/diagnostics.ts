import { bisectRight } from 'd3-array';
import { InputError, type Problem } from '../../model/input-error.js';
import { shown, suggestion } from '../../model/wording.js';
import { VDEVS_LIMITS } from '../limits.js';

export interface SourceFile {
  /** Empty for a source that came with none. */
  readonly name: string;
  readonly text: string;
}

/** A piece of a source. */
export interface Spot {
  readonly file: SourceFile;
  readonly offset: number;
  readonly text: string;
}

/** Lines and columns count from 1. */
export interface Diagnostic extends Problem {
  file: string;
  line: number;
  column: number;
  length: number;
}

/** Something wrong at a spot, thrown from where it is found to whoever can say more of it or carry on. */
export class Flaw extends Error {
  constructor(
    readonly at: Spot,
    message: string,
  ) {
    super(message);
  }
}

/** A name that is not declared. */
export class Unknown extends Flaw {}

const lineStarts = new WeakMap<SourceFile, number[]>();

export function diagnosticOf({ file, offset, text }: Spot, message: string): Diagnostic {
  if (!lineStarts.has(file))
    lineStarts.set(file, [
      0,
      ...Array.from(file.text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length),
    ]);
  const starts = lineStarts.get(file)!;
  const line = bisectRight(starts, offset);
  const column = offset - starts[line - 1] + 1;
  const place = file.name ? `${file.name}:${line}:${column}` : `line ${line}, column ${column}`;
  return { place, message, file: file.name, line, column, length: text.length };
}

export function refusal(diagnostics: readonly Problem[]): InputError {
  return new InputError('VDEVS model', diagnostics, Infinity);
}

/** Collects errors, so that all are reported at once. */
export class Diagnostics {
  private readonly found = new Map<string, Diagnostic>();

  get count(): number {
    return this.found.size;
  }

  /** In the order of the text. */
  get all(): Diagnostic[] {
    return [...this.found.values()].sort(
      (a, b) => a.file.localeCompare(b.file) || a.line - b.line || a.column - b.column,
    );
  }

  /** Only the first at each spot is kept. With too many, it gives up and throws them. */
  add(at: Spot, message: string): void {
    const diagnostic = diagnosticOf(at, message);
    if (!this.found.has(diagnostic.place)) this.found.set(diagnostic.place, diagnostic);
    if (this.count === VDEVS_LIMITS.errors) this.throwIfAny();
  }

  /** Returns what the work does, or `undefined` if it finds a flaw. */
  attempt<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Flaw)) throw error;
      this.add(error.at, error.message);
      return undefined;
    }
  }

  throwIfAny(): void {
    if (this.count > 0) throw refusal(this.all);
  }
}

/** `kind` reads as in "is not a state". */
export function unknown(at: Spot, kind: string, known: Iterable<string>): Flaw {
  const names = [...known];
  return new Unknown(
    at,
    `${shown(at.text)} is not ${kind}. ${names.length > 0 ? suggestion(at.text, names) : 'There are none.'}`,
  );
}
