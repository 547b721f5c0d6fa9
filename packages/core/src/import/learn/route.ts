/** Writes a product's route: the steps that its jobs can reach, in their usual order, with the ways between them. */
import { greatest, sum } from 'd3-array';
import type { Duration } from '../../model/duration-schema.js';
import type { ModelInput } from '../../model/schema.js';
import type { Durations } from './durations.js';
import type { Endings } from './endings.js';
import { byName } from './sorting.js';
import type { Kind, Product } from './stages.js';
import { normalised, type Turns } from './turns.js';
import type { Waits } from './waits.js';

type Step = NonNullable<ModelInput['products']>[number]['route'][number];

export interface Findings {
  release: Kind;
  turns: Turns;
  waits: Waits;
  endings: Endings;
  durations: Durations;
  /** The most steps that a route may have from other products alone. */
  mostBorrowed: number;
  /** Puts a duration in the model's unit. */
  written(duration: Duration): Duration;
}

/** Below this chance, leaving after a step is left out, and so is going on. */
const RAREST_END = 0.005;

/** The steps that jobs are at now, and those whose waits they are in. The route must have them, however rare they are. */
export interface Occupied {
  steps: Kind[];
  waits: Set<Kind>;
}

interface Node {
  next: Map<Kind, number>;
  leaving: number;
  wait: Duration | undefined;
}

export function routeOf(product: Product, findings: Findings, occupied: Occupied): Step[] {
  const { release, durations } = findings;
  const nodes = nodesOf(product, findings, occupied);
  const places = new Map([...nodes.keys()].map((kind) => [kind, placeOf(kind, product)]));
  const kinds = [...nodes.keys()].sort((a, b) => places.get(a)! - places.get(b)! || byName(a.id, b.id));
  const positions = new Map(kinds.map((kind, position) => [kind, position]));
  return kinds.flatMap((kind, position): Step[] => {
    const { next, leaving, wait } = nodes.get(kind)!;
    const ways = (share: number): Pick<Step, 'rework' | 'branches'> => {
      const turns = [...next]
        .filter(([to]) => positions.get(to) !== position + 1)
        .sort(([a], [b]) => positions.get(a)! - positions.get(b)!);
      const back = greatest(
        turns.filter(([to, chance]) => positions.get(to)! <= position && share * chance < 0.5),
        ([, chance]) => chance,
      );
      const written = ([to, chance]: [Kind, number]): { to: string; chance: number } => ({
        to: to.id,
        chance: floored(share * chance),
      });
      const branches: { to?: string; chance: number }[] = turns.filter((turn) => turn !== back).map(written);
      if (share < 1 && position + 1 < kinds.length) branches.push({ chance: floored(1 - share) });
      // What rounding leaves over must not slip on to a step that never follows.
      const straight = next.has(kinds[position + 1]) || (share < 1 && position + 1 === kinds.length);
      const largest = greatest(branches, ({ chance }) => chance);
      const rest = 1 - sum(branches, ({ chance }) => chance) - (back ? written(back).chance : 0);
      if (largest && !straight) largest.chance = Math.round(1e4 * (largest.chance + rest)) / 1e4;
      return { ...(back && { rework: written(back) }), ...(branches.length > 0 && { branches }) };
    };
    if (kind === release) {
      const turns = ways(1);
      return wait === undefined && !turns.branches
        ? []
        : [{ id: kind.waitId, wait: findings.written(wait ?? 0), ...turns }];
    }
    const stage = product.stages.get(kind);
    const stations = durations.stationsFor(kind, stage).sort((a, b) => byName(a.id, b.id));
    const on = Object.fromEntries(
      stations.map((station) => [station.id, findings.written(durations.of(kind, stage, station))]),
    );
    if (wait === undefined) return [{ id: kind.id, on, ...ways(1 - leaving) }];
    return [
      { id: kind.id, on, ...(leaving > 0 && { branches: [{ chance: floored(leaving) }] }) },
      { id: kind.waitId, wait: findings.written(wait), ...ways(1) },
    ];
  });
}

function nodesOf(
  product: Product,
  { release, turns, waits, endings, mostBorrowed }: Findings,
  occupied: Occupied,
): Map<Kind, Node> {
  const nodes = new Map<Kind, Node>();
  const reached = new Set([release, ...occupied.steps]);
  let borrowed = 0;
  const admit = (to: Kind): boolean => {
    if (reached.has(to) || product.stages.has(to) || borrowed++ < mostBorrowed) reached.add(to);
    return reached.has(to);
  };
  for (const kind of reached) {
    const stage = product.stages.get(kind);
    const chance = endings.leavingAfter(kind, stage);
    const ends = chance > 1 - RAREST_END && !occupied.waits.has(kind);
    const next = ends
      ? new Map<Kind, number>()
      : normalised(new Map([...turns.from(kind, stage)].filter(([to]) => admit(to))));
    const leaving = next.size === 0 ? 1 : chance < RAREST_END ? 0 : chance;
    nodes.set(kind, { next, leaving, wait: next.size === 0 ? undefined : waits.after(kind, stage) });
  }

  // In a young log no job may have got out of a loop yet.
  const free = new Set([...nodes].filter(([, { leaving }]) => leaving > 0).map(([kind]) => kind));
  for (let size = -1; size < free.size;) {
    size = free.size;
    for (const [kind, { next }] of nodes) if ([...next.keys()].some((to) => free.has(to))) free.add(kind);
  }
  for (const [kind, node] of nodes) if (!free.has(kind) && kind !== release) node.leaving = 0.2;
  return nodes;
}

/** The operations that a job has had before this one, on average. */
function placeOf(kind: Kind, product: Product): number {
  if (kind.activity === undefined) return -1;
  const stages = product.stages.has(kind) ? [product.stages.get(kind)!] : kind.stages;
  return sum(stages, ({ before }) => before) / sum(stages, ({ reached }) => reached);
}

function floored(chance: number): number {
  return Math.floor(1e4 * chance + 1e-9) / 1e4;
}
