/** The spelling of a duration in text, as in `1.5` or `normal(1.4, 0.3)`, both ways. */
import type { Duration } from './duration-schema.js';
import { refuse } from './input-error.js';
import { shown, suggestion } from './wording.js';

type Family = Exclude<Duration, number>['type'];

/** In the order in which they are written. */
export const PARAMETERS: Record<Family, readonly string[]> = {
  exponential: ['mean'],
  normal: ['mean', 'sd'],
  lognormal: ['mean', 'sd'],
  uniform: ['min', 'max'],
  triangular: ['min', 'mode', 'max'],
  weibull: ['shape', 'scale'],
  gamma: ['shape', 'scale'],
  poisson: ['mean'],
  empirical: ['values'],
};

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const DECIMAL_COMMAS = 'With decimal commas, put semicolons between the numbers: normal(1,4; 0,3).';

export function formatDuration(duration: Duration): string {
  if (typeof duration === 'number') return String(duration);
  const fields: Record<string, unknown> = duration;
  return `${duration.type}(${PARAMETERS[duration.type].flatMap((name) => fields[name]).join(', ')})`;
}

/** Throws an `InputError` for bad spelling. Whether the values are possible is for the schema to say. */
export function parseDuration(text: string): Duration {
  // Chinese keyboards give full-width brackets and commas.
  const plain = text.normalize('NFKC').trim();
  if (NUMBER.test(plain)) return Number(plain);
  const call = /^([^()]+)\(([^()]*)\)$/.exec(plain);
  if (!call) fail(`expected a number, or a distribution such as normal(1.4, 0.3), but found ${shown(text)}.`);
  return durationOf(call[1].trim().toLowerCase(), numbersIn(call[2]));
}

/** The distribution of that name, with its parameters in their written order. */
export function durationOf(type: string, numbers: number[]): Duration {
  if (!Object.hasOwn(PARAMETERS, type))
    fail(`${shown(type)} is not a distribution. ${suggestion(type, Object.keys(PARAMETERS))}`);
  if (type === 'empirical') return { type, values: numbers };
  const names = PARAMETERS[type as Family];
  if (numbers.length !== names.length) {
    const mend = numbers.length > names.length ? ` ${DECIMAL_COMMAS}` : '';
    fail(`expected ${type}(${names.join(', ')}), but found ${numbers.length} in the brackets.${mend}`);
  }
  return { type, ...Object.fromEntries(names.map((name, n) => [name, numbers[n]])) } as Duration;
}

function numbersIn(list: string): number[] {
  const hasSemicolons = list.includes(';');
  if (!hasSemicolons && /\d,\d/.test(list) && /,\s/.test(list))
    fail(`some commas in ${shown(list)} may be decimal. Put a space after each. ${DECIMAL_COMMAS}`);
  const items = hasSemicolons ? list.replaceAll(',', '.').split(';') : list.split(',');
  return items.map((item) =>
    NUMBER.test(item.trim())
      ? Number(item)
      : fail(`expected a number in the brackets, but found ${shown(item.trim())}.`),
  );
}

function fail(message: string): never {
  refuse('duration', '', message);
}
