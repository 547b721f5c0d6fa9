/** Distributions of times, such as `normal(25 s, 2 s)`. */
import { checkBounds } from '../../model/checks/durations.js';
import { durationSchema } from '../../model/duration-schema.js';
import { PARAMETERS, durationOf } from '../../model/duration-text.js';
import { distributionOf } from '../../model/duration.js';
import { parse } from '../../model/fields.js';
import { InputError } from '../../model/input-error.js';
import { Problems } from '../../model/problems.js';
import type { Spot } from './diagnostics.js';
import { Flaw } from './diagnostics.js';
import type { Activity } from './program.js';
import { NUMBER, TIME, type Type } from './types.js';

export const LAWS = new Map<string, readonly string[]>(Object.entries(PARAMETERS));

export function typeOfLawParameter(name: string): Type {
  return name === 'shape' ? NUMBER : TIME;
}

/** A law whose parameters are not constant is asked for again at each use. */
const recent = new Map<string, Activity>();
const MOST_RECENT = 1000;

export function lawOf(at: Spot, numbers: number[]): Activity {
  const key = `${at.text} ${numbers.join()}`;
  if (recent.size === MOST_RECENT) recent.clear();
  if (!recent.has(key))
    recent.set(
      key,
      atSpot(at, () => checkedLaw(at.text, numbers)),
    );
  return recent.get(key)!;
}

function checkedLaw(family: string, numbers: number[]): Activity {
  const duration = parse('duration', durationSchema, durationOf(family, numbers));
  const problems = new Problems('duration');
  checkBounds(problems, '', duration);
  problems.throwIfAny();
  return { kind: 'law', duration, distribution: distributionOf(duration) };
}

/** Has a refusal by code that knows nothing of sources point at the spot that called it. */
export function atSpot<Result>(at: Spot, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const [{ place, message }] = error.problems;
    throw new Flaw(at, `in ${at.text}(), ${place && `${place.replace(/^\./, '')}: `}${message}`);
  }
}
