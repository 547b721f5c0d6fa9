import { rollup, sum } from 'd3-array';
import { catalogueOf } from '../model/catalogue.js';
import type { Model } from '../model/schema.js';
import { isAbove, MILLISECONDS, toInstant } from '../model/time.js';
import { CAUSES } from '../plant/ledger.js';
import type { State } from '../twin/state.js';
import type { Breakdown, Finish, JobForecast, StepForecast } from './result.js';
import type { Samples } from './samples.js';
import type { Sliced } from '../work/slices.js';
import { scalesOf } from './sums.js';

/** One step on one machine, or a wait, with its place among the operations of its route. */
interface Operation {
  place: number;
  machine: string | undefined;
}

export function isOnTime(finish: number, due: number): boolean {
  return finish < Infinity && !isAbove(finish, due);
}

/** From a column of finishing times. `dueTime` is `due` in time units from the start. */
export function finishOf(samples: Samples, column: number, due: string | undefined, dueTime: number): Finish {
  const { model, start, cap } = samples.study;
  const instant = (time: number): string => toInstant(start.at + time * MILLISECONDS[model.timeUnit]);
  const remaining = samples.estimate(column, cap);
  return {
    remaining,
    finish: remaining && {
      p10: instant(remaining.p10),
      p50: instant(remaining.p50),
      p90: instant(remaining.p90),
    },
    unfinished: samples.share(column, (finish) => finish === Infinity),
    ...(due !== undefined && { due, onTime: samples.share(column, (finish) => isOnTime(finish, dueTime)) }),
  };
}

export function* summariseJobs(state: State, samples: Samples): Sliced<JobForecast[]> {
  const { model, start, schedule } = samples.study;
  const scale = scalesOf(samples.study).times;
  const routes: Operation[][][] = [];
  const jobs: JobForecast[] = [];
  for (const [j, { id, product, due }] of state.jobs.entries()) {
    const column = samples.columns.finish + j;
    const finish = finishOf(samples, column, due, start.jobs[j].due);
    const route = (routes[start.jobs[j].product] ??= operationsOf(model, start.jobs[j].product));
    const finished = samples.sum(column, (finish) => +Number.isFinite(finish));
    jobs.push({
      id,
      product,
      ...finish,
      scrapped: samples.share(column, Number.isNaN),
      breakdown: finish.remaining && breakdownOf(samples, j, route, scale * finished),
      ...(schedule && { steps: stepsOf(samples, j, route) }),
    });
    yield;
  }
  return jobs;
}

/** The operations of each step, in the plant's order. */
function operationsOf(model: Model, product: number): Operation[][] {
  let place = 0;
  return model.products[product].route.map((step) => {
    const machines = catalogueOf(model)
      .rowsOf(step)
      .map((row) => model.machines[row].id);
    return (machines.length > 0 ? machines : [undefined]).map((machine) => ({ place: place++, machine }));
  });
}

function breakdownOf(
  { sums, columns }: Samples,
  job: number,
  route: Operation[][],
  divisor: number,
): Breakdown {
  const mean = (entry: number): number => Math.max(0, sums[columns.ledger.firstSum[job] + entry]) / divisor;
  const timeAt = ({ place }: Operation): number => mean(CAUSES.length + place);
  const queued = route.flat().filter((operation) => timeAt(operation) > 0);
  const byMachine = rollup(
    queued,
    (some) => sum(some, timeAt),
    ({ machine }) => machine!,
  );
  const queues = Array.from(byMachine, ([machine, time]) => ({ machine, time })).sort(
    (a, b) => b.time - a.time,
  );
  const breakdown = { queue: sum(queues, ({ time }) => time), queues } as Breakdown;
  CAUSES.forEach((cause, entry) => (breakdown[cause] = mean(entry)));
  return breakdown;
}

function stepsOf(samples: Samples, job: number, route: Operation[][]): StepForecast[] {
  const { sums, columns, study, count } = samples;
  const { product, next } = study.start.jobs[job];
  const visitsTo = ({ place }: Operation): number => sums[columns.ledger.firstVisit(job) + place];
  return route.slice(next).flatMap((operations, ahead) => {
    const column = columns.schedule + columns.ledger.firstTime[job] + 2 * ahead;
    const [start, end] = [samples.estimate(column), samples.estimate(column + 1)];
    if (!start || !end) return [];
    const visits = sum(operations, visitsTo);
    const machines = operations
      .filter((operation) => operation.machine !== undefined && visitsTo(operation) > 0)
      .map((operation) => ({ id: operation.machine!, share: visitsTo(operation) / visits }))
      .sort((a, b) => b.share - a.share);
    return {
      id: study.model.products[product].route[next + ahead].id,
      chance: visits / count,
      machines,
      start,
      end,
    };
  });
}
