/** What robot programs and G-code share: lines of text that become motions, one after another. */
import { InputError, refuse } from '../../model/input-error.js';
import { locate } from './maths.js';
import type { JointMotion } from './motion.js';

export const MOST_CHARACTERS = 10_000_000;

/** Refuses the line being read; `Program.read` adds its number. */
export function refuseLine(message: string): never {
  return refuse('motion', '', message);
}

/** Enough of a text to find it by. */
export const quoted = (text: string): string =>
  JSON.stringify(text.length > 20 ? `${text.slice(0, 20)}…` : text);

export class Program {
  /** No more lines are read once this is set. */
  hasEnded = false;
  readonly #steps: JointMotion[] = [];
  /** When each step starts, and when the last ends. */
  readonly #times = [0];

  /** `joints` is where the steps so far end. */
  constructor(public joints: number[]) {}

  add(step: JointMotion): void {
    this.#times.push(this.#times[this.#steps.length] + step.duration);
    this.#steps.push(step);
    this.joints = step.at(step.duration).joints;
  }

  wait(seconds: number): void {
    if (seconds < 0) refuseLine(`A wait of ${seconds} s is negative. Give 0 or more.`);
    const { joints } = this;
    this.add({ duration: seconds, at: () => ({ joints: [...joints] }) });
  }

  /** Hands each line to `readLine`, trimmed of space and of a byte order mark, and joins the steps that it adds. */
  read(text: string, mostLines: number, readLine: (line: string) => void): JointMotion {
    const lines = linesOf(text, mostLines);
    let index = 0;
    try {
      for (; index < lines.length && !this.hasEnded; index++) readLine(lines[index].trim());
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refuse('motion', `line ${index + 1}`, error.problems[0].message);
    }
    // A closing step of no length makes the end exact, and gives an empty program a step.
    this.wait(0);
    const [steps, times] = [this.#steps, this.#times];
    return {
      duration: times[steps.length],
      at(time) {
        const { span } = locate(times, time);
        return steps[span].at(time - times[span]);
      },
    };
  }
}

function linesOf(text: string, mostLines: number): string[] {
  const refuseOver = (limit: string): never =>
    refuse('motion', 'program', `It has over ${limit}. Split it into several programs.`);
  if (text.length > MOST_CHARACTERS) refuseOver(`${MOST_CHARACTERS} characters`);
  const lines = text.trimEnd().split(/\r\n|\r|\n/, mostLines + 1);
  return lines.length > mostLines ? refuseOver(`${mostLines} lines`) : lines;
}
