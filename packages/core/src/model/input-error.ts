/** One thing wrong with an input: where it is, and what is wrong with its likely mend. */
export interface Problem {
  /** A path into the input, such as `products[0].route[1].on.M9`; empty for the input as a whole. */
  place: string;
  message: string;
}

/** The most problems that a message lists. */
const LISTED = 10;

/** A model, state, event or option that cannot be used. Its message is written for the user. */
export class InputError extends Error {
  override readonly name = 'InputError';

  constructor(
    subject: string,
    readonly problems: readonly Problem[],
    listed = LISTED,
  ) {
    const lines = problems
      .slice(0, listed)
      .map(({ place, message }) => (place ? `${place}: ${message}` : message));
    if (problems.length > listed) lines.push(`…and ${problems.length - listed} more.`);
    super(`Cannot use the ${subject}:${lines.length > 1 ? '\n  ' : ' '}${lines.join('\n  ')}`);
  }
}

export function refuse(subject: string, place: string, message: string): never {
  throw new InputError(subject, [{ place, message }]);
}
