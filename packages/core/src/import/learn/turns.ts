/** Where jobs go from each stage. A product with few jobs borrows from the others, as far as products are alike. */
import { greatest, sum } from 'd3-array';
import { LIMITS } from '../../model/limits.js';
import { gammaln } from '../../random/maths.js';
import type { Kind, Stage } from './stages.js';

/** The weights, in jobs, that all products together may be given beside a product's own record. */
const WEIGHTS = [0.01, 0.1, 0.3, 1, 3, 10, 30, 100];
/** A way on is left out below this chance, unless the product has taken it more than once. */
const RAREST = 0.02;

export class Turns {
  readonly weight: number;
  private readonly pooled = new Map<Kind, Map<Kind, number>>();
  /** The ways on that are common enough for any product to borrow, or else the commonest. */
  private readonly usual = new Map<Kind, Kind[]>();

  constructor(kinds: readonly Kind[]) {
    for (const kind of kinds) {
      const counts = new Map<Kind, number>();
      for (const { next } of kind.stages)
        for (const [to, count] of next) counts.set(to, (counts.get(to) ?? 0) + count);
      const shares = normalised(counts);
      const usual = [...shares.keys()].filter((to) => shares.get(to)! >= RAREST);
      const commonest = greatest(shares.keys(), (to) => shares.get(to));
      this.pooled.set(kind, shares);
      this.usual.set(kind, usual.length === 0 && commonest ? [commonest] : usual);
    }
    const shared = kinds.filter(({ stages }) => stages.length > 1).flatMap(({ stages }) => stages);
    this.weight = greatest(WEIGHTS, (weight) => sum(shared, (stage) => this.evidence(stage, weight)))!;
  }

  /** The chance of each next step, for a job that has one. With no stage, for a product that has not been here. */
  from(kind: Kind, stage: Stage | undefined): Map<Kind, number> {
    const seen = sum(stage?.next.values() ?? []);
    const shares = this.pooled.get(kind)!;
    const ways = new Set([...this.usual.get(kind)!, ...(stage?.next.keys() ?? [])]);
    const chances = [...ways].map((to): [Kind, number] => [
      to,
      ((stage?.next.get(to) ?? 0) + this.weight * shares.get(to)!) / (seen + this.weight),
    ]);
    const least = Math.min(RAREST, greatest(chances, ([, chance]) => chance)?.[1] ?? 0);
    const kept = chances.filter(([to, chance]) => chance >= least || (stage?.next.get(to) ?? 0) > 1);
    return normalised(new Map(kept.sort(([, a], [, b]) => b - a).slice(0, LIMITS.branches - 1)));
  }

  /** The Dirichlet-multinomial log-likelihood of a stage's counts. */
  private evidence({ kind, next }: Stage, weight: number): number {
    const shares = this.pooled.get(kind)!;
    const terms = sum(
      next,
      ([to, count]) => gammaln(count + weight * shares.get(to)!) - gammaln(weight * shares.get(to)!),
    );
    return terms + gammaln(weight) - gammaln(weight + sum(next.values()));
  }
}

export function normalised(weights: Map<Kind, number>): Map<Kind, number> {
  const total = sum(weights.values());
  return new Map([...weights].map(([kind, weight]) => [kind, weight / total]));
}
