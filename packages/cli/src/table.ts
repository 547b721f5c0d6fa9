/** Control characters in a user's names must not reach the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, '\uFFFD');
}

/** Lines of aligned columns. `align` has an `l` or an `r` for each column. */
export function table(align: string, rows: readonly (readonly string[])[]): string[] {
  const widths = [...align].map((_, c) => rows.reduce((width, row) => Math.max(width, row[c].length), 0));
  const pad = (cell: string, c: number): string =>
    align[c] === 'l' ? cell.padEnd(widths[c]) : cell.padStart(widths[c]);
  return rows.map((row) => row.map(pad).join('   ').trimEnd());
}
