/** Sets of time, as lists of spans that are in order and do not touch. A span holds its start, but not its end. */
export type Span = readonly [from: number, to: number];

export function spanOf({ from, to }: { from: string; to: string }): Span {
  return [Date.parse(from), Date.parse(to)];
}

/** The time that any of the spans covers, within the bounds. They may come in any order. */
export function union(spans: readonly Span[], [least, most]: Span = [-Infinity, Infinity]): Span[] {
  const merged: [number, number][] = [];
  const inside = spans.filter(([from, to]) => Math.max(from, least) < Math.min(to, most));
  for (const [from, to] of inside.sort((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], Math.min(to, most));
    else merged.push([Math.max(from, least), Math.min(to, most)]);
  }
  return merged;
}

/** The time within the bounds that none of the spans covers. */
export function gaps(spans: readonly Span[], bounds: Span): Span[] {
  const edges = [bounds[0], ...union(spans, bounds).flat(), bounds[1]];
  return edges.flatMap((from, i) =>
    i % 2 === 0 && from < edges[i + 1] ? [[from, edges[i + 1]] as const] : [],
  );
}

export function lengthOf(spans: readonly Span[]): number {
  return spans.reduce((sum, [from, to]) => sum + to - from, 0);
}
