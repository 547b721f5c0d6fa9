import { whole } from './formats.js';

/** Joins the sections that have lines. */
export function report(sections: readonly string[][]): string {
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(printable).join('\n'))
    .join('\n\n');
}

/** Control characters in a user's names must not reach the terminal. */
function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, '\uFFFD');
}

/** Lines of aligned columns. `align` has an `l` or an `r` for each column. */
export function table(align: string, rows: readonly (readonly string[])[]): string[] {
  const widths = [...align].map((_, c) => rows.reduce((width, row) => Math.max(width, row[c].length), 0));
  const pad = (cell: string, c: number): string =>
    align[c] === 'l' ? cell.padEnd(widths[c]) : cell.padStart(widths[c]);
  return rows.map((row) => row.map(pad).join('   ').trimEnd());
}

/** A table of the first rows, with the rest left to --json; nothing if there are no rows. */
export function limited(align: string, heads: string[], rows: string[][], most = 40): string[] {
  const lines = rows.length > 0 ? table(align, [heads, ...rows.slice(0, most)]) : [];
  return rows.length > most
    ? [...lines, `…and ${whole(rows.length - most)} more; --json has them all.`]
    : lines;
}
