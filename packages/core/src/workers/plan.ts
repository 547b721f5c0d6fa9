import { greatest, max, sort } from 'd3-array';
import { distributionOf } from '../model/duration.js';
import { parse } from '../model/fields.js';
import { refuse } from '../model/input-error.js';
import { LIMITS } from '../model/limits.js';
import { plainAllocation } from '../model/lines/allocation.js';
import type { Line } from '../model/lines/schema.js';
import { designOf } from '../model/parse-model.js';
import type { ModelInput } from '../model/schema.js';
import { count, listed, shown, suggestion } from '../model/wording.js';
import { autoSearch } from '../planner/auto.js';
import { ceilingOf } from '../planner/bound.js';
import { planOptionsSchema, type PlanOptions, type Settings } from '../planner/options.js';
import { allAllocations, countAllocations } from '../planner/runs.js';
import { Shape } from '../planner/shape.js';
import { tabuSearch } from '../planner/tabu.js';
import { Trials, type Simulate, type Trial } from '../planner/trials.js';
import { purposeOf, Stream } from '../random/stream.js';
import { simulatorOf } from './line-trials.js';
import { defaultWorkers, threadsFor } from './pool.js';
import { unlessAborted } from './thread.js';

export interface Plan extends Trial {
  line: string;
  method: Settings['method'];
  /** The ids of the processes, in order. */
  processes: string[];
  /** The allocations that were simulated, and that there are. */
  evaluations: number;
  allocations: number;
  /** The share by which any allocation could still beat it; 0 when it is proven best. */
  gap: number;
  /** The line as its model has it. */
  before: Trial;
  records: Trials['records'];
}

const AUTO_BUDGET = 600;
/** With random times: the runs of each allocation in a search, and how many of the best are then told apart. */
const SCREENING = 3;
const FINALISTS = 8;
const EXHAUSTIVE_ROUND = 64;

/** Finds the best allocation of a line's stations to its processes and robots. Bad input rejects with an `InputError`. */
export async function plan(modelInput: ModelInput, optionsInput: PlanOptions): Promise<Plan> {
  const settings = parse('options', planOptionsSchema, optionsInput ?? {});
  const { method, seed, signal, workers = defaultWorkers() } = settings;
  const { lines, timeUnit } = designOf(modelInput);
  const line = lineIn(lines, settings.line);
  const shape = new Shape(line, settings.horizon);
  const allocations = countAllocations(shape);
  const budget = Math.min(allocations, settings.evaluations ?? (method === 'auto' ? AUTO_BUDGET : Infinity));
  if (method === 'exhaustive' && allocations > LIMITS.allocations)
    refuse(
      'options',
      'method',
      `the line's ${allocations.toPrecision(2)} allocations are past the limit of ${count(LIMITS.allocations)}. Use "auto".`,
    );

  const threads = await unlessAborted(threadsFor(workers, []), [signal]);
  const simulator = (replications: number, seed: number): Simulate =>
    simulatorOf(shape, timeUnit, threads, { ...settings, seed }, replications);
  const isRandom = hasRandomTimes(line);
  const screen = simulator(isRandom ? SCREENING : 1, seed);
  const trials = new Trials(screen, budget, settings.target ?? Infinity, (done) =>
    settings.onProgress?.({ done, total: budget }),
  );
  const unsimulated = await search(trials, shape, settings);

  const given = line.allocation ?? plainAllocation(line);
  let [best, rivals] = [trials.best!, 0];
  let before = [...trials.all.values()].find(
    ({ allocation }) => JSON.stringify(allocation) === JSON.stringify(given),
  );
  if (isRandom) {
    // The winner of a race has been lucky in it, so each stage has numbers of its own.
    const leaders = sort(trials.all.values(), ({ output }) => -output.mean).slice(0, FINALISTS);
    const final = await simulator(
      settings.replications,
      freshSeed(seed, 1),
    )(leaders.map(({ allocation }) => allocation));
    const winner = greatest(final, ({ output }) => output.mean)!;
    rivals = max(final, (trial) => (trial === winner ? 0 : trial.output.ci95[1]))!;
    [best, before] = await simulator(settings.replications, freshSeed(seed, 2))([winner.allocation, given]);
  }
  before ??= (await screen([given]))[0];
  const room = Math.max(unsimulated, rivals) - best.output.mean;
  const gap = room > 0 ? room / Math.max(1, best.output.mean) : 0;
  const processes = line.products[0].processes.map(({ id }) => id);
  return {
    line: line.id,
    method,
    processes,
    ...best,
    evaluations: trials.all.size,
    allocations,
    gap,
    before,
    records: trials.records,
  };
}

/** Returns the most that any allocation which it did not simulate could make. */
async function search(
  trials: Trials,
  shape: Shape,
  { method, seed, evaluations, signal }: Settings,
): Promise<number> {
  const stream = new Stream().open(seed, 0, purposeOf('planning'));
  const random = (): number => stream.uniform();
  const { line, cycles, robots } = shape;
  if (method === 'auto')
    return autoSearch(trials, shape, line.allocation ?? plainAllocation(line), random, signal);
  if (method === 'tabu') {
    await tabuSearch(trials, plainAllocation(line), evaluations ?? cycles.length + robots, random);
  } else {
    const all = allAllocations(shape);
    for (let i = 0; i < all.length && !trials.isOver; i += EXHAUSTIVE_ROUND)
      await trials.run(all.slice(i, i + EXHAUSTIVE_ROUND));
  }
  return trials.all.size < countAllocations(shape) ? ceilingOf(shape) : 0;
}

function freshSeed(seed: number, stage: number): number {
  return new Stream().open(seed, stage, purposeOf('confirming')).word();
}

function lineIn(lines: readonly Line[], id: string | undefined): Line {
  const ids = lines.map((line) => line.id);
  if (ids.length === 0) refuse('model', 'lines', 'there are none, so there is nothing to plan.');
  if (id === undefined && ids.length > 1) refuse('options', 'line', `name one of ${listed(ids)}.`);
  return (
    lines[ids.indexOf(id ?? ids[0])] ??
    refuse('options', 'line', `${shown(id)} is not a line. ${suggestion(id, ids)}`)
  );
}

function hasRandomTimes({ trayTransfer = 0, conveyorTime = 0, products }: Line): boolean {
  const times = products[0].processes.flatMap(({ time, swap, clean }) => [time, swap, clean]);
  return [trayTransfer, conveyorTime, ...times].some((time) => distributionOf(time).variance > 0);
}
