import { rollup } from 'd3-array';

/** In letters. */
const LONGEST = 22;

/** The end of a long name is what most often tells it from others. */
export function shortened(name: string): string {
  const [letters, half] = [[...name], LONGEST / 2];
  return letters.length > LONGEST
    ? [...letters.slice(0, half), '…', ...letters.slice(1 - half)].join('')
    : name;
}

/** Each name shortened, unless that would make two alike. */
export function shortNames(names: readonly string[]): string[] {
  const short = names.map(shortened);
  const counts = rollup(short, ({ length }) => length, String);
  return short.map((name, i) => (counts.get(name) === 1 ? name : names[i]));
}
