/** The jobs that are in the shop, and where. */
import { group, rollup } from 'd3-array';
import { toInstant } from '../../model/time.js';
import { count } from '../../model/wording.js';
import { withoutGaps, type JobInput } from '../../twin/state.js';
import type { Endings } from './endings.js';
import type { Occupied } from './route.js';
import { byName } from './sorting.js';
import type { Kind, Product, Trail } from './stages.js';
import type { Station } from './station.js';
import type { View } from './view.js';

/** A job is listed if it is at least this likely to be open. To miss one does more harm than to list one too many. */
const LIKELY = 0.25;

export function floorOf(
  view: View,
  stations: readonly Station[],
  kinds: readonly Kind[],
  { whereabouts }: Endings,
  unit: number,
  open: ReadonlySet<string>,
): { jobs: JobInput[]; occupied: Map<Product, Occupied>; added: number } {
  const { names } = view.log;
  const chanceOf = (trail: Trail): number => whereabouts.get(trail)?.open ?? 1;
  const isSaidOpen = ({ job }: Trail): boolean => open.has(names.job[job]);
  const trails = kinds
    .flatMap(({ stages }) =>
      stages.flatMap(({ last }) => last.filter((trail) => chanceOf(trail) >= LIKELY || isSaidOpen(trail))),
    )
    .sort((a, b) => a.since - b.since || byName(names.job[a.job], names.job[b.job]));
  const doubtful = trails.filter((trail) => chanceOf(trail) < 0.9 && !isSaidOpen(trail)).length;
  if (doubtful > 0)
    view.notes.push(
      `${count(doubtful)} of the ${count(trails.length)} jobs in the state may be complete already: the log does not say.`,
    );

  const atWork = group(
    trails.filter(({ row }) => view.end[row] === Infinity),
    ({ row }) => stations[view.machine[row]],
  );
  // If a machine has more open work than servers, the oldest has most likely been put aside.
  const putAside = new Set([...atWork].flatMap(([{ servers }, open]) => open.slice(0, -servers)));
  const placeOf = (trail: Trail): Partial<JobInput> => {
    const { row, stage } = trail;
    if (row >= 0) {
      const status = putAside.has(trail) || view.end[row] < Infinity ? 'queued' : 'processing';
      return {
        status,
        step: stage.kind.id,
        machine: stations[view.machine[row]].id,
        worked: trail.worked / unit,
      };
    }
    const { queuedFor } = whereabouts.get(trail)!;
    return queuedFor ? { status: 'queued', step: queuedFor.id } : { status: 'away', step: stage.kind.waitId };
  };
  const jobs = trails.map((trail) => {
    const due = view.due[trail.job];
    return withoutGaps({
      id: names.job[trail.job],
      product: trail.stage.product.id,
      ...placeOf(trail),
      since: toInstant(trail.since),
      released: toInstant(trail.released),
      due: Number.isNaN(due) ? undefined : toInstant(due),
    });
  });
  const occupiedBy = (some: Trail[]): Occupied => ({
    steps: some.map((trail) => whereabouts.get(trail)?.queuedFor ?? trail.stage.kind),
    waits: new Set(some.filter((trail) => placeOf(trail).status === 'away').map(({ stage }) => stage.kind)),
  });
  const added = trails.filter((trail) => chanceOf(trail) < LIKELY).length;
  return { jobs, added, occupied: rollup(trails, occupiedBy, ({ stage }) => stage.product) };
}
