/** The published tabu search. No allocation is visited twice. */
import { greatest, greatestIndex, leastIndex } from 'd3-array';
import type { Allocation } from '../model/lines/schema.js';
import { handedOver, perturbed } from './runs.js';
import type { Trial, Trials } from './trials.js';

/** Tries at a perturbation that leaves no run empty and is new. */
const RETRIES = 100;

export async function tabuSearch(
  trials: Trials,
  start: Allocation,
  perturbations: number,
  random: () => number,
): Promise<void> {
  let [current] = await trials.run([start]);
  while (!trials.isOver) {
    const { record } = trials;
    current = greatest(await trials.run(movesFrom(current)), ({ output }) => output.mean) ?? current;
    if (trials.record > record || trials.isOver) continue;
    const jump = perturbations-- > 0 ? jumpFrom(current.allocation, trials, random) : undefined;
    if (!jump) return;
    [current] = await trials.run([jump]);
  }
}

/** The bottleneck takes a station from any other process; the idlest robot takes one from the busiest; or both. */
function movesFrom({ allocation, loads }: Trial): Allocation[] {
  const bottleneck = greatestIndex(loads.processes)!;
  const byProcess = allocation.processes.flatMap((_, from) => {
    const processes = handedOver(allocation.processes, from, bottleneck);
    return processes ? { ...allocation, processes } : [];
  });
  const busiest = greatestIndex(
    loads.robots.map((load, robot) => (allocation.robots[robot] > 1 ? load : -1)),
  )!;
  const robots = handedOver(allocation.robots, busiest, leastIndex(loads.robots)!);
  return robots
    ? [...byProcess, ...[allocation, ...byProcess].map((one) => ({ ...one, robots }))]
    : byProcess;
}

function jumpFrom(allocation: Allocation, trials: Trials, random: () => number): Allocation | undefined {
  for (let tries = 0; tries < RETRIES; tries++) {
    const [processes, robots] = [allocation.processes, allocation.robots].map((runs) =>
      perturbed(runs, random),
    );
    if (processes && robots && !trials.has({ processes, robots })) return { processes, robots };
  }
  return undefined;
}
