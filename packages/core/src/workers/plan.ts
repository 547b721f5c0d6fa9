import { greatest, max, sort } from 'd3-array';
import { parse } from '../model/fields.js';
import { refuse } from '../model/input-error.js';
import { LIMITS } from '../model/limits.js';
import { allocationOf, plainAllocation } from '../model/lines/allocation.js';
import type { Line } from '../model/lines/schema.js';
import { designOf } from '../model/parse-model.js';
import type { Design, ModelInput } from '../model/schema.js';
import { count, listed, shown, suggestion } from '../model/wording.js';
import { AdditionSearch } from '../planner/addition-search.js';
import { autoSearch } from '../planner/auto.js';
import { ceilingOf } from '../planner/bound.js';
import { planOptionsSchema, type PlanOptions, type PlanProgress, type Settings } from '../planner/options.js';
import type { Plan } from '../planner/result.js';
import { allAllocations, countAllocations, keyOf } from '../planner/runs.js';
import type { Shape } from '../planner/shape.js';
import { FINALISTS } from '../planner/stages.js';
import { tabuSearch } from '../planner/tabu.js';
import { gapTo, Trials, type Trial } from '../planner/trials.js';
import { Workshop, type Layout } from '../planner/workshop.js';
import { purposeOf, Stream } from '../random/stream.js';
import { simulatorsOf } from './line-trials.js';
import { defaultWorkers, threadsFor } from './pool.js';
import { unlessAborted } from './thread.js';

const AUTO_BUDGET = 600;
/** With fixed times and no more allocations than this, `auto` goes on until it has its proof. */
const ALWAYS_PROVEN = 5000;
const EXHAUSTIVE_ROUND = 64;

/** Finds the best allocation of a line's stations to its processes and robots. Bad input rejects with an `InputError`. */
export async function plan(modelInput: ModelInput, optionsInput: PlanOptions): Promise<Plan> {
  const settings = parse('options', planOptionsSchema, optionsInput ?? {});
  const { method, seed, signal, target = Infinity, extraEvaluations, workers = defaultWorkers() } = settings;
  const design = designOf(modelInput);
  const workshop = new Workshop(
    design,
    { line: lineIn(design.lines, settings.line), agvs: design.agvs },
    settings,
  );
  const { line, shape, isRandom } = workshop;
  const allocations = countAllocations(shape);
  const mustProve = !isRandom && allocations <= ALWAYS_PROVEN;
  const budget = Math.min(
    allocations,
    settings.evaluations ?? (method === 'auto' && !mustProve ? AUTO_BUDGET : Infinity),
  );
  if (method === 'exhaustive' && allocations > LIMITS.allocations)
    refuse(
      'options',
      'method',
      `the line's ${allocations.toPrecision(2)} allocations are past the limit of ${count(LIMITS.allocations)}. Use "auto".`,
    );

  const threads = await unlessAborted(threadsFor(workers, []), [signal]);
  const { screen, race, confirm } = simulatorsOf(workshop, threads, settings);
  // Random runs prove nothing, so a gap is never less than the doubt in the output that it is measured from.
  const atBest = ({ output }: Trial): number => (isRandom ? output.ci95[1] : 0);
  const report = (stage: PlanProgress['stage'], done: number, total: number): void => {
    const gap = gapTo(Math.max(trials.bound, atBest(trials.best!)), trials.record);
    settings.onProgress?.({
      stage,
      done,
      total,
      evaluations: trials.all.size,
      best: trials.best!,
      gap,
      records: [...trials.records],
    });
  };
  const trials: Trials = new Trials(screen, budget, target, () =>
    report('allocating', trials.all.size, budget),
  );
  const stream = new Stream().open(seed, 0, purposeOf('planning'));
  const random = (): number => stream.uniform();
  trials.bound = ceilingOf(shape);
  trials.bound = await search(trials, shape, random, settings);

  const given = allocationOf(line);
  let [best, before, rivals] = [trials.best!, trials.all.get(keyOf(given)), 0];
  if (isRandom) {
    const leaders = sort(trials.all.values(), ({ output }) => -output.mean).slice(0, FINALISTS);
    const final = await race(leaders.map(({ allocation }) => allocation));
    const winner = greatest(final, ({ output }) => output.mean)!;
    rivals = max(final, (trial) => (trial === winner ? 0 : trial.output.ci95[1]))!;
    [best, before] = await confirm([winner.allocation, given]);
  }
  before ??= (await screen([given]))[0];
  const bound = Math.max(trials.bound, rivals);
  const result: Plan = {
    line: line.id,
    method,
    processes: line.products[0].processes.map(({ id }) => id),
    ...best,
    evaluations: trials.all.size,
    allocations,
    gap: gapTo(Math.max(bound, atBest(best)), best.output.mean),
    before,
    records: trials.records,
  };
  // Only `auto` starts from the line's own allocation, so another method may end below it.
  const known = before.output.mean > best.output.mean ? before : best;
  if (target < Infinity && known.output.mean < target && extraEvaluations > 0)
    result.additions = await new AdditionSearch(workshop, {
      ...settings,
      target,
      random,
      simulatorsOf: (larger) => simulatorsOf(larger, threads, settings),
      onSimulated: (done) => report('adding', done, extraEvaluations),
    }).run(known, bound);
  return result;
}

/** Simulates a line with the allocation that it has, on the random numbers that a plan's figures come from. @internal */
export async function tryLayout(design: Design, layout: Layout, optionsInput: PlanOptions): Promise<Trial> {
  const settings = parse('options', planOptionsSchema, optionsInput);
  const threads = await unlessAborted(threadsFor(settings.workers ?? defaultWorkers(), []), [
    settings.signal,
  ]);
  const { confirm } = simulatorsOf(new Workshop(design, layout, settings), threads, settings);
  return (await confirm([allocationOf(layout.line)]))[0];
}

/** Returns the most that any allocation which it did not simulate could make. */
async function search(
  trials: Trials,
  shape: Shape,
  random: () => number,
  { method, evaluations, signal }: Settings,
): Promise<number> {
  const { line, cycles, robots } = shape;
  if (method === 'auto') return autoSearch(trials, shape, allocationOf(line), random, signal);
  if (method === 'tabu') {
    await tabuSearch(trials, plainAllocation(line), evaluations ?? cycles.length + robots, random);
  } else {
    const all = allAllocations(shape);
    for (let i = 0; i < all.length && !trials.isOver; i += EXHAUSTIVE_ROUND)
      await trials.run(all.slice(i, i + EXHAUSTIVE_ROUND));
  }
  return trials.all.size < countAllocations(shape) ? ceilingOf(shape) : 0;
}

/** @internal */
export function lineIn(lines: readonly Line[], id: string | undefined): Line {
  const ids = lines.map((line) => line.id);
  if (ids.length === 0) refuse('model', 'lines', 'there are none, so there is nothing to plan.');
  if (id === undefined && ids.length > 1) refuse('options', 'line', `name one of ${listed(ids)}.`);
  return (
    lines[ids.indexOf(id ?? ids[0])] ??
    refuse('options', 'line', `${shown(id)} is not a line. ${suggestion(id, ids)}`)
  );
}
