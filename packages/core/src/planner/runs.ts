/** The ways to cut a row of stations into runs. */
import type { Allocation } from '../model/lines/schema.js';
import type { Shape } from './shape.js';

export function keyOf({ processes, robots }: Allocation): string {
  return `${processes} ${robots}`;
}

export function countAllocations({ stations, cycles, robots }: Shape): number {
  const ways = (runs: number): number => {
    let count = 1;
    for (let cut = 1; cut < runs; cut++) count = (count * (stations - cut)) / cut;
    return Math.round(count);
  };
  return ways(cycles.length) * ways(robots);
}

export function allAllocations({ stations, cycles, robots }: Shape): Allocation[] {
  const cuts = (length: number, runs: number): number[][] =>
    runs === 1
      ? [[length]]
      : Array.from({ length: length - runs + 1 }, (_, i) =>
          cuts(length - i - 1, runs - 1).map((rest) => [i + 1, ...rest]),
        ).flat();
  const byRobots = cuts(stations, robots);
  return cuts(stations, cycles.length).flatMap((processes) =>
    byRobots.map((robots) => ({ processes, robots })),
  );
}

/** With so many taken from one count and added to another. */
export function shifted(counts: readonly number[], from: number, to: number, by: number): number[] {
  return counts.map((count, i) => count + by * (+(i === to) - +(i === from)));
}

/** With a station taken from one run and given to another; undefined if that would leave none. */
export function handedOver(runs: readonly number[], from: number, to: number): number[] | undefined {
  return from === to || runs[from] < 2 ? undefined : shifted(runs, from, to, 1);
}

/** Every allocation in which one process or one robot has handed a station to another. */
export function neighboursOf(allocation: Allocation): Allocation[] {
  return (['processes', 'robots'] as const).flatMap((key) => {
    const runs = allocation[key];
    const moves = runs.flatMap((_, from) => runs.map((_, to) => handedOver(runs, from, to)));
    return moves.flatMap((moved) => (moved ? { ...allocation, [key]: moved } : []));
  });
}

/** Writes the runs as ones with zeros between, and swaps a one and a zero. Undefined if a run is then empty. */
export function perturbed(runs: readonly number[], random: () => number): number[] | undefined {
  const digits = [...runs.map((length) => '1'.repeat(length)).join('0')];
  const [one, zero] = ['1', '0'].map((wanted) => {
    const places = digits.flatMap((digit, place) => (digit === wanted ? place : []));
    return places[Math.floor(random() * places.length)];
  });
  if (zero === undefined) return [...runs];
  [digits[one], digits[zero]] = ['0', '1'];
  const moved = digits
    .join('')
    .split('0')
    .map(({ length }) => length);
  return moved.includes(0) ? undefined : moved;
}
