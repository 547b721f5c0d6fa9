import type { Plan } from './result.js';
import type { Trial } from './trials.js';
import { addedInWords, spansOf, supplyLoads } from './wording.js';

/** A plan keeps its figures in parallel lists. Tables want a row for each process, robot and addition. */
export function planTree(plan: Plan): object {
  const { line, method, output, before, evaluations, allocations, gap, records, additions } = plan;
  const rows = (key: 'processes' | 'robots', ids: string[]): object[] => {
    const figures = ({ allocation, loads }: Trial): object[] =>
      spansOf(allocation[key]).map(({ first, last }, i) => ({
        firstStation: first,
        lastStation: last,
        load: loads[key][i],
      }));
    const [now, earlier] = [figures(plan), figures(before)];
    return ids.map((id, i) => ({ id, ...now[i], before: earlier[i] }));
  };
  const robots = plan.allocation.robots.map((_, r) => `R${r + 1}`);
  const supply = supplyLoads(plan.loads).map(([id, load], i) => ({
    id,
    load,
    before: { load: supplyLoads(before.loads)[i][1] },
  }));
  return {
    line,
    method,
    output,
    outputBefore: before.output,
    evaluations,
    allocations,
    gap,
    processes: rows('processes', plan.processes),
    robots: rows('robots', robots),
    supply: supply.length > 0 ? supply : undefined,
    records,
    additions: additions?.curve.map(({ cost, added, output, allocation }) => ({
      cost,
      added: addedInWords(added),
      output,
      stationsPerProcess: allocation.processes.join(', '),
      stationsPerRobot: allocation.robots.join(', '),
    })),
    costToMeetTarget: additions?.cheapest?.cost,
    provenCheapest: additions?.cheapest && additions.proven,
  };
}
