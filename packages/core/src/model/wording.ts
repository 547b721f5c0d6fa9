/** Phrases that error messages share. */
import { distance } from 'fastest-levenshtein';

const SHOWN_LENGTH = 60;

/** A user's value as a message shows it: quoted, and cut short. */
export function shown(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (value instanceof Date) return 'a Date';
  if (typeof value === 'object' && value !== null) return 'an object';
  if (typeof value !== 'string') return String(value);
  return JSON.stringify(value.length > SHOWN_LENGTH ? `${value.slice(0, SHOWN_LENGTH)}…` : value);
}

export function count(value: number): string {
  return value.toLocaleString('en-US', { maximumFractionDigits: 0 });
}

/** Never rounds a doubt away to 0% or 100%. */
export function percent(share: number): string {
  if (share > 0 && share < 0.005) return '<1%';
  return share < 1 - 1e-9 && share >= 0.995 ? '>99%' : `${Math.round(100 * share)}%`;
}

/** The first few names, in a phrase. */
export function listed(names: readonly string[], most = 8): string {
  const rest = names.length - most;
  return names.slice(0, most).map(shown).join(', ') + (rest > 0 ? ` and ${count(rest)} more` : '');
}

/** The known name that `wrong` is probably a slip for, or else the choices. */
export function suggestion(wrong: unknown, known: readonly string[]): string {
  if (known.length === 0) return 'The model has none.';
  const typed = String(wrong).slice(0, SHOWN_LENGTH).toLowerCase();
  let best: string | undefined;
  let least = Math.max(2, Math.ceil(typed.length / 3) + 1);
  for (const name of known) {
    const edits = distance(typed, name.toLowerCase());
    if (edits < least) [best, least] = [name, edits];
  }
  return best === undefined ? `Use one of ${listed(known, 12)}.` : `Did you mean ${shown(best)}?`;
}
