import { InputError, type Problem } from './input-error.js';
import { shown, suggestion } from './wording.js';

/** Finding a near name reads every known one, so only the problems that a message lists get a suggestion. */
const SUGGESTED = 10;

/** Collects what a schema cannot see, such as dangling ids, so that all of it is reported at once. */
export class Problems {
  private readonly found: Problem[] = [];

  constructor(private readonly subject: string) {}

  get count(): number {
    return this.found.length;
  }

  add(place: string, message: string): void {
    this.found.push({ place, message });
  }

  /** Reports a reference to something that does not exist. `kind` reads as in "is not a machine". */
  unknown(place: string, id: string, kind: string, known: Iterable<string>): void {
    const mend = this.found.length < SUGGESTED ? ` ${suggestion(id, [...known])}` : '';
    this.add(place, `${shown(id)} is not ${kind}.${mend}`);
  }

  requireKnown(
    place: string,
    id: string | undefined,
    kind: string,
    known: { has(id: string): boolean; keys(): Iterable<string> },
  ): void {
    if (id !== undefined && !known.has(id)) this.unknown(place, id, kind, known.keys());
  }

  requireUniqueIds(place: string, items: readonly { id: string }[], mend = 'Rename one of them.'): void {
    const firstUse = new Map<string, number>();
    items.forEach(({ id }, i) => {
      const first = firstUse.get(id);
      if (first === undefined) firstUse.set(id, i);
      else this.add(`${place}[${i}].id`, `${shown(id)} is a duplicate of ${place}[${first}]. ${mend}`);
    });
  }

  throwIfAny(): void {
    if (this.found.length > 0) throw new InputError(this.subject, this.found);
  }
}
