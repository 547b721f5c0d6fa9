/** The ways that jobs take through a route. A position is a step's place in it, and the route's length is the way out. */
import { greatest, sum } from 'd3-array';
import type { ProductSpec } from './schema.js';

/** A way on from a step other than to the following one. The step that it leads to is never skipped. */
export interface Turn {
  to: number;
  chance: number;
}

/** A job is followed round its loops this many times at most. */
const MOST_ROUNDS = 20_000;

const flows = new WeakMap<ProductSpec, Flow>();

export function flowOf(product: ProductSpec): Flow {
  if (!flows.has(product)) flows.set(product, new Flow(product.route));
  return flows.get(product)!;
}

export class Flow {
  /** For each step: its rework, then its branches; and the chance of none of them. */
  readonly turns: readonly Turn[][];
  readonly straight: readonly number[];
  private readonly onward: Set<number>[] = [];
  private readonly visitsBy = new Map<boolean, { visits: number[]; circling: number }>();

  constructor(private readonly route: ProductSpec['route']) {
    const positions = new Map(route.map(({ id }, position) => [id, position]));
    this.turns = route.map(({ rework, branches = [] }, position) =>
      [...(rework ? [{ ...rework, to: rework.to ?? route[position].id }] : []), ...branches].map(
        ({ to, chance }) => ({ to: to === undefined ? route.length : (positions.get(to) ?? -1), chance }),
      ),
    );
    this.straight = this.turns.map((turns) => {
      const rest = 1 - sum(turns, ({ chance }) => chance);
      return Math.abs(rest) < 1e-9 ? 0 : rest;
    });
  }

  /** Where a job is taken to go when nothing says: not to rework, and out if it has only optional steps left. */
  usualAfter(position: number): number {
    const { route } = this;
    const branches = this.turns[position].slice(route[position].rework ? 1 : 0);
    const branch = greatest(branches, ({ chance }) => chance);
    if (branch && branch.chance > this.straight[position]) return branch.to;
    return route.findLastIndex(({ chance }) => chance === 1) > position ? position + 1 : route.length;
  }

  /** The step that a job which cannot leave its machine is taken to be waiting for; -1 if there can be none. */
  blockedAfter(position: number): number {
    const usual = this.usualAfter(position);
    if (usual < this.route.length) return usual;
    if (position + 1 < this.route.length) return position + 1;
    return this.turns[position].find(({ to }) => to < this.route.length)?.to ?? -1;
  }

  /** Where a job that has finished a step can be seen next, given that a feed need not tell of waits. */
  after(position: number): ReadonlySet<number> {
    return (this.onward[position] ??= this.spread(this.waysOn(position)));
  }

  /** The same for a job that is about to enter a step. */
  from(position: number): ReadonlySet<number> {
    return this.spread([[position, true]]);
  }

  /**
   * How often a job passes each step on average, or with `scrap` each of its pieces; and the share of jobs that
   * are still going round when the counting stops.
   */
  visits(scrap = false): { visits: readonly number[]; circling: number } {
    if (!this.visitsBy.has(scrap)) this.visitsBy.set(scrap, this.pour(scrap));
    return this.visitsBy.get(scrap)!;
  }

  private waysOn(position: number): [position: number, maySkip: boolean][] {
    const turns = this.turns[position].map(({ to }): [number, boolean] => [to, false]);
    return this.straight[position] > 0 ? [...turns, [position + 1, true]] : turns;
  }

  private spread(ways: [position: number, maySkip: boolean][]): Set<number> {
    const seen = new Set<number>();
    for (const [position, maySkip] of ways) {
      const step = this.route[position];
      if (maySkip && step?.chance < 1) ways.push([position + 1, true]);
      if (step?.wait !== undefined && !seen.has(position)) ways.push(...this.waysOn(position));
      seen.add(position);
    }
    return seen;
  }

  /** Each round takes what is in the route to its end, less what turns back. */
  private pour(withScrap: boolean): { visits: number[]; circling: number } {
    const { route, turns, straight } = this;
    const visits = route.map(() => 0);
    const sent = new Float64Array(route.length + 1);
    let circling = 1;
    for (let round = 0; round < MOST_ROUNDS && circling > 1e-12; round++) {
      let passing = round === 0 ? 1 : 0;
      route.forEach(({ chance, scrap }, position) => {
        const taking = passing * chance + sent[position];
        const good = withScrap ? taking * (1 - scrap) : taking;
        visits[position] += taking;
        sent[position] = 0;
        for (const turn of turns[position]) sent[turn.to] += good * turn.chance;
        passing = passing * (1 - chance) + good * straight[position];
      });
      circling = sum(sent.subarray(0, route.length));
    }
    return { visits, circling };
  }
}
