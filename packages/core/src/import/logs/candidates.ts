/** What the header and the first rows tell about each column. */
import { textOf } from '../files/cells.js';
import { parseClock } from '../files/clock.js';
import { plainForms } from '../files/numbers.js';
import type { Row } from '../files/sheet.js';
import { meaningOf, type Meaning } from './column-names.js';
import { TRANSITIONS, transitionOf } from './lifecycle.js';

export interface Candidate extends Partial<Meaning> {
  column: number;
  header: string;
  /** Its cells in the first rows, less the empty ones. */
  sample: string[];
}

/** What databases and scripts write for nothing, and the dates that stand for never. */
const NOTHING =
  /^(null|none|nan|nat|n\/?a|\\n|-+|—|无|0{8,}|(0000-00-00|00\.00\.0000|0001-01-01|1753-01-01|1899-12-3[01]|1900-01-0[01]|9999-12-31|31\.12\.9999)([ t].*)?)$/i;

export function meansNothing(text: string): boolean {
  return NOTHING.test(text);
}

export function candidatesOf(headers: readonly string[], rows: readonly Row[]): Candidate[] {
  return headers.map((header, column) => {
    const texts = rows.map(({ cells }) => plainForms(textOf(cells[column])));
    const sample = texts.filter((text) => text !== '' && text !== header && !meansNothing(text));
    return { column, header, sample, ...meaningOf(header) };
  });
}

/** A totals row or a slip must not sway what a column is taken for. */
export function mostly({ sample }: Candidate, test: (text: string) => unknown): boolean {
  return sample.filter(test).length > sample.length / 2;
}

export function holdsOnlyTimesOfDay(candidate: Candidate): boolean {
  return mostly(candidate, (text) => parseClock(text)?.date === '');
}

export function holdsDatesWithTimes(candidate: Candidate): boolean {
  return mostly(candidate, (text) => parseClock(text)?.date);
}

function holdsTransitions(candidate: Candidate): boolean {
  return mostly(candidate, (text) => transitionOf(text) !== undefined);
}

export function holdsStartsAndFinishes(candidate: Candidate): boolean {
  const seen = new Set([...new Set(candidate.sample)].map(transitionOf));
  return seen.has(TRANSITIONS.start) && seen.has(TRANSITIONS.complete) && holdsTransitions(candidate);
}
